#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace hmm {
namespace {

class Helpers {
 public:
  // Starts fewer if the host allows no more threads: those that run do all the tasks.
  Helpers(size_t workers, const std::function<void(size_t worker)>& work) {
    for (size_t worker = 1; worker < workers; ++worker) {
      try {
        threads_.emplace_back([this, &work, worker] {
          work(worker);
          const std::scoped_lock lock(lock_);
          ++finished_;
          changed_.notify_one();
        });
      } catch (const std::exception&) {
        break;
      }
    }
  }
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() {
    for (std::thread& thread : threads_) thread.join();
  }

  bool finish_soon() {
    std::unique_lock lock(lock_);
    return threads_.empty() || changed_.wait_for(lock, std::chrono::milliseconds(10),
                                                 [this] { return finished_ == threads_.size(); });
  }

 private:
  std::mutex lock_;
  std::condition_variable changed_;
  size_t finished_ = 0;
  std::vector<std::thread> threads_;
};

}  // namespace

void parallel_for(size_t tasks, size_t threads,
                  const std::function<void(size_t task, size_t worker)>& body,
                  const std::function<void()>& while_waiting) {
  std::atomic<size_t> next = 0;
  std::mutex failure_lock;
  std::exception_ptr failure;
  size_t failed_task = tasks;

  const std::function<void(size_t)> work = [&](size_t worker) {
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

  {
    Helpers helpers(std::min(threads, tasks), work);
    work(0);
    while (while_waiting && !helpers.finish_soon()) while_waiting();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hmm
