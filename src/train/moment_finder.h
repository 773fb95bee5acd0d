// The moments of one block of weighted points, with scatter matrices where the model has them.
#pragma once

#include "emission/parameters.h"
#include "kernels/full_gaussians.h"
#include "train/moments.h"

namespace hmm {

// Holds scratch for one shape, and serves one thread.
class MomentFinder {
 public:
  static constexpr size_t kMostRows = kernels::kMostScatterRows;

  explicit MomentFinder(const Shape& shape);

  // `current`, which only covariance matrices need, gives the expected values of missing features.
  // The result lasts until the next call.
  const Moments& find(const kernels::WeightedPoints& block, const kernels::FullTable* current);

 private:
  bool pad(const kernels::WeightedPoints& block);
  void find_scatter(const kernels::WeightedPoints& block, size_t weight_column, size_t column);
  bool find_common_mean(size_t first, size_t step, size_t heaviest);
  bool pool_scatters(const kernels::WeightedPoints& block, size_t first, size_t step);
  void find_with_gaps(const kernels::WeightedPoints& block, size_t column,
                      const kernels::FullTable& current);
  void list_seen(const kernels::WeightedPoints& block);
  size_t fill_gaps(const kernels::WeightedPoints& block, size_t column,
                   const kernels::FullTable& current);

  Moments found_;
  size_t stride_;
  AlignedVector<double> padded_;  // the block's points, `stride_` apart
  AlignedVector<double> mean_;
  AlignedVector<double> weights_;  // of one column
  AlignedVector<double> scratch_;

  // For a block with gaps, and one column of it.
  std::vector<size_t> seen_;
  Moments single_;
  std::vector<double> uncertain_;
};

}  // namespace hmm
