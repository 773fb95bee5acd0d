// Whole tables of the textbook algorithms, and what is read off them. Each takes one sequence, and
// writes rows of `states` values.
#pragma once

#include <cstdint>

#include "base/random.h"
#include "trellis/job.h"

namespace hmm {

void viterbi_table(const Job& job, Span sequence, double* table);
void forward_table(const Job& job, Span sequence, double* table);
void backward_table(const Job& job, Span sequence, double* table);

// These two return false, and write nothing of use, if the sequence is impossible.
bool pair_posteriors(const Job& job, Span sequence, double* pairs);
bool sample_paths(const Job& job, Span sequence, Random& random, size_t count, int32_t* paths);

}  // namespace hmm
