// Gaussians with covariance matrices, seen through the features that a point has.
#pragma once

#include <hmm/hmm.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/full_gaussians.h"
#include "kernels/gaps.h"

namespace hmm {

// Its calls come in this order: set_gaps, set_matrix, and then the others, for points that have
// those gaps and Gaussians that have that matrix.
class Marginal {
 public:
  static constexpr size_t scratch_size(size_t features) {
    return (2 * features + 3) * row_stride(features);
  }

  // Both outlive it, and `scratch` is aligned.
  Marginal(const kernels::FullTable& table, double* scratch);
  Marginal(const Marginal&) = delete;
  Marginal& operator=(const Marginal&) = delete;
  ~Marginal() = default;

  // NaN marks a gap.
  void set_gaps(const double* point);
  [[nodiscard]] bool has_same_gaps(const double* point) const;
  [[nodiscard]] bool lacks_all() const { return basis_.count == table_.features; }

  void set_matrix(size_t matrix);

  // log(weight * density)
  double score(const double* point, size_t gaussian);

  // Copies the point, with the expected value of each missing feature given the others.
  void fill(const double* point, size_t gaussian, double* filled);

  // Adds weight * the covariance of the missing features, given the others, to a lower triangle
  // whose rows are row_stride(D) apart.
  void add_uncertainty(double weight, double* triangle);

 private:
  double project(const double* point, size_t gaussian);
  void solve(size_t count);

  const kernels::FullTable& table_;
  std::array<uint16_t, HMM_MAX_FEATURES> missing_;  // The basis has their number.
  kernels::GapBasis basis_;
  double* coordinates_;
  double* rows_;
  double log_correction_ = 0;  // to the normaliser of a whole point
};

}  // namespace hmm
