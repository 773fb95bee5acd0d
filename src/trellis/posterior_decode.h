// Of the possible paths, the one with the most states right on average.
#pragma once

#include <cstdint>

#include "trellis/job.h"

namespace hmm {

// Returns the sequence's log-likelihood; the path is of no use if that is -infinity.
double posterior_decode(const Job& job, Span sequence, int32_t* path);

}  // namespace hmm
