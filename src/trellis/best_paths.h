// The best few paths of one sequence.
#pragma once

#include <cstdint>

#include "trellis/job.h"

namespace hmm {

// Writes up to `wanted` paths and their scores, best first, and returns how many.
size_t best_paths(const Job& job, Span sequence, size_t wanted, int32_t* paths, double* scores);

}  // namespace hmm
