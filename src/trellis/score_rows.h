// Rows of log scores that the caller has worked out.
#pragma once

#include <cstddef>
#include <cstdint>

#include "trellis/chain.h"
#include "trellis/scratch.h"

namespace hmm {

// Copies rows that are `width` apart to padded rows of doubles.
template <class Score>
void pad_rows(const Score* scores, size_t width, size_t steps, size_t states, double* rows);

// Rows are `width` apart, and never hold NaN or +infinity. `table` takes steps x states, and gets
// zeros if no path is possible.
void posterior_rows(const Chain& chain, const float* scores, size_t width, size_t steps,
                    double* table, TrellisScratch& scratch);

}  // namespace hmm
