// Progress and cancelling, for work that is spread over threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <thread>

#include "base/parallel.h"
#include "base/progress.h"

namespace hmm {

// Made on the calling thread, which is the only one to call the progress function.
class Monitor {
 public:
  explicit Monitor(const Progress& progress) : progress_(progress) {}

  // Reports, and starts a stage of `steps` steps that takes the work from `from` to `to`.
  // No other thread may be at work.
  void begin(double from, double to, double steps, uint32_t iteration,
             double objective = std::numeric_limits<double>::quiet_NaN()) {
    from_ = from;
    to_ = to;
    steps_ = std::max(steps, 1.0);
    done_ = 0;
    iteration_ = iteration;
    objective_ = objective;
    report();
  }

  // On any thread. Throws once the caller has cancelled.
  void advance(size_t steps) {
    if (cancelled_) fail(HMM_ERROR_CANCELLED, "cancelled by the caller");
    done_.fetch_add(steps, std::memory_order_relaxed);
    if (std::this_thread::get_id() == owner_ && Clock::now() >= next_report_) report();
  }

  // A parallel_for whose caller can still cancel once its own thread has run out of tasks.
  void in_parallel(size_t tasks, size_t threads, const std::function<void(size_t, size_t)>& body) {
    parallel_for(tasks, threads, body, [this] { advance(0); });
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kInterval{50};

  void report() {
    const double share = std::min(static_cast<double>(done_) / steps_, 1.0);
    try {
      progress_.report(std::min(from_ + (to_ - from_) * share, to_), iteration_, objective_);
    } catch (...) {
      cancelled_ = true;
      throw;
    }
    next_report_ = Clock::now() + kInterval;
  }

  Progress progress_;
  std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point next_report_;
  double from_ = 0;
  double to_ = 1;
  double steps_ = 1;
  uint32_t iteration_ = 1;
  double objective_ = 0;
  std::atomic<size_t> done_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace hmm
