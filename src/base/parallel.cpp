#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace hmm {

void parallel_for(size_t tasks, size_t threads,
                  const std::function<void(size_t task, size_t worker)>& body) {
  std::atomic<size_t> next = 0;
  std::mutex failure_lock;
  std::exception_ptr failure;
  size_t failed_task = tasks;

  const auto work = [&](size_t worker) {
    for (size_t task = next++; task < tasks; task = next++) {
      try {
        body(task, worker);
      } catch (...) {
        next = tasks;
        const std::scoped_lock lock(failure_lock);
        if (task < failed_task) {
          failed_task = task;
          failure = std::current_exception();
        }
      }
    }
  };

  std::vector<std::thread> helpers;
  for (size_t worker = 1; worker < std::min(threads, tasks); ++worker) {
    try {
      helpers.emplace_back(work, worker);
    } catch (const std::exception&) {
      break;  // The host allows no more threads: those that run do all the tasks.
    }
  }
  work(0);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hmm
