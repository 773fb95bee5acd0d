// What is read off the pairs of consecutive states. Both calls take one sequence, and return false,
// with nothing of use written, if it is impossible.
#pragma once

#include <cstdint>

#include "base/random.h"
#include "trellis/job.h"

namespace hmm {

bool pair_posteriors(const Job& job, Span sequence, double* pairs);
bool sample_paths(const Job& job, Span sequence, Random& random, size_t count, int32_t* paths);

}  // namespace hmm
