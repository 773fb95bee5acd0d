// Log-densities of Gaussians with covariance matrices, at many points. Rows are as in densities.h.
#pragma once

#include <cstddef>

#include "kernels/rows.h"

namespace hmm::kernels {

// A whitener is the inverse of a covariance's lower Cholesky factor. It lies column by column, each
// of row_stride(D) aligned values, with zeros above the diagonal and in the padding.
struct FullTable {
  size_t features = 0;
  size_t gaussians = 0;
  size_t width = 0;
  size_t matrices = 0;            // Gaussian g has the matrix g % matrices
  const double* means = nullptr;  // gaussians x D
  const double* whiteners = nullptr;
  const double* constants = nullptr;  // for each Gaussian: its log weight and normaliser

  // Null, or whitener * (each mean - the first mean that has the same matrix). A point is then
  // whitened once for each matrix, and not for each Gaussian.
  const double* whitened_means = nullptr;

  [[nodiscard]] const double* mean(size_t gaussian) const { return means + gaussian * features; }
  [[nodiscard]] const double* whitener(size_t matrix) const {
    return whiteners + matrix * features * row_stride(features);
  }
};

inline constexpr size_t kMostTileRows = 32;
constexpr size_t full_scratch_size(size_t features) { return (3 * features + 1) * kMostTileRows; }

// A point with a NaN gets NaN from every Gaussian. Padding gets -infinity.
void score_full(const FullTable& table, const double* points, size_t rows, double* scores,
                double* scratch);

}  // namespace hmm::kernels
