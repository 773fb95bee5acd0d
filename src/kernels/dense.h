// What the kernels for dense transitions work on.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/aligned.h"
#include "kernels/rows.h"

namespace hmm {

// A square matrix over the states, padded to `stride` rows and columns.
struct DenseMatrix {
  DenseMatrix() = default;
  DenseMatrix(size_t states, double padding)
      : stride(row_stride(states)), depth(round_up(states, 4)), values(stride * stride, padding) {}

  [[nodiscard]] const double* row(size_t state) const { return values.data() + state * stride; }
  double& at(size_t state, size_t column) { return values[state * stride + column]; }

  size_t stride = 0;
  size_t depth = 0;  // the rows that a product visits
  AlignedVector<double> values;
};

// The same for products, in strips of columns that each lie in one piece: the cache then delivers
// a matrix twice as fast.
struct PackedMatrix {
  static constexpr size_t kStripWidth = 32;

  explicit PackedMatrix(const DenseMatrix& matrix) : stride(matrix.stride), depth(matrix.depth) {
    values.reserve(matrix.values.size());
    for (size_t first = 0; first < stride; first += kStripWidth) {
      const size_t end = std::min(first + kStripWidth, stride);
      for (size_t i = 0; i < stride; ++i) {
        values.insert(values.end(), matrix.row(i) + first, matrix.row(i) + end);
      }
    }
  }

  size_t stride;
  size_t depth;
  AlignedVector<double> values;
};

// The steps of one sequence within a block of steps. Kernels run several pieces at once.
struct Piece {
  size_t first = 0;  // within the block
  size_t steps = 0;
  const double* entry = nullptr;  // the row that the recurrence starts from
  double entry_factor = 1;        // backward: multiplies `entry`
  double doublings = 0;           // forward: the last row is its true value times 2^doublings
  bool skipped = false;           // set by the caller, or by a forward pass that would be inexact

  [[nodiscard]] size_t last() const { return first + steps - 1; }

  [[nodiscard]] std::array<Piece, 4> quarters() const {
    std::array<Piece, 4> parts;
    for (size_t k = 0; k < 4; ++k)
      parts[k] = {first + steps * k / 4, steps * (k + 1) / 4 - steps * k / 4};
    return parts;
  }
};

}  // namespace hmm
