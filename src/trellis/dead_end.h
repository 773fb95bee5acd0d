// Why a sequence is impossible.
#pragma once

#include "trellis/job.h"

namespace hmm {

struct DeadEnd {
  enum class Cause { kNoStateEmits, kNoPathArrives, kNoPathStops };

  size_t step = 0;  // within the span
  Cause cause = Cause::kNoPathStops;
};

// For steps that no path can produce. `arrivals` is a row with -infinity for each state that the
// first step cannot be in.
DeadEnd find_dead_end(const Job& job, Span span, const double* arrivals);

}  // namespace hmm
