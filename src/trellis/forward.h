// The probability of sequences, in memory that does not grow with their length.
#pragma once

#include "trellis/job.h"

namespace hmm {

void forward(const Job& job, Batch batch, double* log_likelihoods);

}  // namespace hmm
