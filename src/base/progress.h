// The caller's progress function.
#pragma once

#include <cstdint>
#include <limits>

#include "base/error.h"

namespace hmm {

class Progress {
 public:
  Progress() = default;
  Progress(hmm_progress_fn function, void* context) : function_(function), context_(context) {}

  // Only on the thread that entered the library. Throws if the caller cancels.
  void report(double fraction, uint32_t iteration,
              double objective = std::numeric_limits<double>::quiet_NaN()) const {
    if (function_ == nullptr) return;
    const hmm_progress progress{sizeof progress, iteration, first_ + share_ * fraction, objective};
    if (function_(context_, &progress) != 0) fail(HMM_ERROR_CANCELLED, "cancelled by the caller");
  }

  // For a stage that takes the work from fraction `from` to fraction `to`.
  [[nodiscard]] Progress part(double from, double to) const {
    Progress stage = *this;
    stage.first_ = first_ + share_ * from;
    stage.share_ = share_ * (to - from);
    return stage;
  }

 private:
  hmm_progress_fn function_ = nullptr;
  void* context_ = nullptr;
  double first_ = 0;
  double share_ = 1;
};

}  // namespace hmm
