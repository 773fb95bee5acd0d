// Whole tables of the textbook algorithms. Each takes one sequence, and
// writes rows of `states` values.
#pragma once

#include "trellis/job.h"

namespace hmm {

void viterbi_table(const Job& job, Span sequence, double* table);
void forward_table(const Job& job, Span sequence, double* table);
void backward_table(const Job& job, Span sequence, double* table);

}  // namespace hmm
