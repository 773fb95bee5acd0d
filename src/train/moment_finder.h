// The moments of one block of weighted points, with scatter matrices where the model has them.
#pragma once

#include "emission/gaussian_layout.h"
#include "train/moments.h"

namespace hmm {

// Holds scratch for one shape, and serves one thread.
class MomentFinder {
 public:
  static constexpr size_t kMostRows = kernels::kMostScatterRows;

  explicit MomentFinder(const Shape& shape);

  // `current` gives the expected values of the missing features, which full covariances need.
  // The result lasts until the next call.
  const Moments& find(const kernels::WeightedPoints& block, const EmissionParameters& current);

 private:
  bool pad(const kernels::WeightedPoints& block);
  void find_scatter(const kernels::WeightedPoints& block, size_t weight_column, size_t column);
  void find_with_gaps(const kernels::WeightedPoints& block, size_t column, const double* mean,
                      const double* covariance);

  GaussianLayout layout_;
  Moments found_;
  size_t stride_;
  AlignedVector<double> padded_;  // the block's points, `stride_` apart
  AlignedVector<double> mean_;
  AlignedVector<double> scratch_;
};

}  // namespace hmm
