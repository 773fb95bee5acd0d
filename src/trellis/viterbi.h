// The most likely path, in memory that grows with the square root of the longest sequence.
#pragma once

#include <cstdint>

#include "trellis/job.h"

namespace hmm {

// `paths` is indexed as the flat data is. An impossible sequence gets -infinity and states of -1.
void viterbi(const Job& job, Batch batch, int32_t* paths, double* log_probabilities);

}  // namespace hmm
