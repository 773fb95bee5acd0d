// The Viterbi recurrence one step at a time, for the algorithms that keep rows of their own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/max_plus.h"
#include "trellis/chain.h"

namespace hmm {

// What to take off a row of log scores so that it does not swamp the digits of the steps after it:
// its largest if that is huge, as it is for a wild outlier, and otherwise 0.
double excess_of(const double* logs, size_t states);

// Writes a step's row, less the excess that it returns. `previous` is null at the first step.
double viterbi_step(const Chain& chain, const double* previous, const double* logs, double* delta);

// The best state in the row `previous` from which to reach `state`.
int32_t best_predecessor(const Chain& chain, const double* previous, int32_t state);

// The best state at which to stop; its score is -infinity if there is none.
inline BestState best_stop(const Chain& chain, const double* delta) {
  return best_sum(delta, chain.log_end(), chain.stride());
}

// Fills path[0, step) with the best way to path[step], given a row for each step.
void trace_back(const Chain& chain, const double* delta, size_t step, int32_t* path);

}  // namespace hmm
