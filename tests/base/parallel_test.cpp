#include "base/parallel.h"

#include <atomic>
#include <thread>
#include <vector>

#include "base/checked.h"
#include "support/errors.h"

using namespace hmm;
using namespace hmm::test;

TEST_CASE("each task runs once, on several threads") {
  std::vector<int> runs(1000);
  parallel_for(runs.size(), 4, [&](size_t task, size_t /*worker*/) { ++runs[task]; });
  CHECK(runs == std::vector<int>(1000, 1));
}

TEST_CASE("the lowest failing task gives the error, for any number of threads") {
  for (const size_t threads : {1U, 2U, 8U}) {
    check_fails(HMM_ERROR_DATA, "task 17.", [&] {
      parallel_for(100, threads, [](size_t task, size_t /*worker*/) {
        if (task >= 17) fail(HMM_ERROR_DATA, "task ", task, '.');
      });
    });
  }
}

TEST_CASE("the calling thread can cancel while only another has work") {
  std::atomic<bool> started = false;
  std::atomic<bool> cancelled = false;
  const auto body = [&](size_t /*task*/, size_t worker) {
    if (worker == 1) started = true;
    while (!(worker == 0 ? started : cancelled)) std::this_thread::yield();
  };
  check_fails(HMM_ERROR_CANCELLED, "enough", [&] {
    parallel_for(2, 2, body, [&] {
      cancelled = true;
      fail(HMM_ERROR_CANCELLED, "enough");
    });
  });
}
