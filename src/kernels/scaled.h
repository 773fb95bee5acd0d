// Forward and backward over scaled probabilities and a dense matrix.
//
// The largest value of each forward row is kept in [1, kScaledTop], so underflow costs a state at
// most 2^-800 in a step, or 2^-400 once the row has been scaled up from kScaledBottom. Beside a
// prediction of at least kTiny that is far below rounding. A piece with a smaller prediction, or a
// steeper fall, is marked as skipped, and is left to the kernels of wide.h.
#pragma once

#include <cstddef>
#include <span>

#include "kernels/dense.h"
#include "kernels/rows.h"

namespace hmm {

inline constexpr int kScaledTopExponent = 200;
inline constexpr double kScaledTop = 0x1p200;
inline constexpr double kScaledBottom = 0x1p-200;

// Which predictions a forward pass may trust.
struct Guard {
  const double* floors = nullptr;  // a row of least values; null if no prediction can be small
  bool zeros_are_exact = false;    // nothing can underflow, so 0 means impossible

  [[nodiscard]] bool trusts(size_t state, double prediction) const {
    return floors == nullptr || prediction >= floors[state] || (zeros_are_exact && prediction == 0);
  }
};

// The tables of a block, with a row or a value for each step.
struct ForwardTables {
  double* alpha = nullptr;
  double* scales = nullptr;  // the power of two that the step's row was multiplied by
};

struct BackwardTables {
  double* posteriors = nullptr;
  double* ratios = nullptr;  // posterior / prediction
};

// Turns log rows with the identity for an index into scaled rows, kept in `rows` and `shifts`.
ScoreRows scale_rows(const ScoreRows& logs, size_t stride, size_t steps, double* rows,
                     double* shifts);

// In both passes, a piece whose `entry` is null goes on from a step that is already in the tables.

// alpha[t] = (alpha[t - 1] * matrix) . scores[t] * scales[t], from the prediction `entry`, whose
// largest value is at most kScaledTop. The scales must be 1 beforehand.
void scaled_forward(const PackedMatrix& matrix, const Guard& guard, const ScoreRows& scores,
                    std::span<Piece> pieces, const ForwardTables& tables);

// beta[t] = ratios[t + 1] * transposed, from beta = `entry` at the last step;
// posteriors[t] = alpha[t] . beta[t]; ratios[t] = beta[t] . scores[t] * scales[t].
void scaled_backward(const PackedMatrix& transposed, const ScoreRows& scores,
                     std::span<Piece> pieces, const ForwardTables& forward,
                     const BackwardTables& tables);

// out = row * matrix
void multiply_row(const PackedMatrix& matrix, const double* row, double* out);

// sums[i][j] += the sum over t of left[t][i] * right[t][j], for `sums` of the shape of `like`.
// `steps` is a multiple of 4.
void add_outer_products(const PackedMatrix& like, const double* left, const double* right,
                        size_t steps, double* sums);

}  // namespace hmm
