// From the components of mixtures to their states, and back.
#pragma once

#include <cstddef>

#include "base/checked.h"
#include "kernels/rows.h"

namespace hmm::kernels {

// Component k of state s has the column k * states + s, so that a vector holds one component of
// several states and a row has no padding but at its end.
struct MixtureLayout {
  size_t states = 0;
  size_t components = 0;

  [[nodiscard]] size_t width() const { return row_stride(states * components); }

  // A step's memo has each component's density over that of its state's best, and from
  // `sums_at` each state's sum of them.
  [[nodiscard]] size_t sums_at() const { return round_up(width(), kSlack); }
  [[nodiscard]] size_t memo_width() const { return sums_at() + round_up(states, kSlack); }

  // A vector may reach this many doubles past the last row of components.
  static constexpr size_t kSlack = 8;
};

// Sums each state's weighted components, given and returned as logarithms.
void sum_components(MixtureLayout layout, const double* component_scores, size_t rows,
                    double* state_scores, double* memo);

// Shares each state's weight among its components, by the memo of the same steps.
void split_weights(MixtureLayout layout, const double* state_weights, const double* memo,
                   size_t rows, double* component_weights);

}  // namespace hmm::kernels
