// Drawing an index in proportion to its weight. Weights are not negative and not all zero.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "base/random.h"

namespace hmm {

inline size_t pick(std::span<const double> weights, Random& random) {
  double left = std::accumulate(weights.begin(), weights.end(), 0.0) * random.uniform();
  size_t picked = 0;
  for (size_t i = 0; i < weights.size() && left >= 0; ++i) {
    if (weights[i] > 0) picked = i;
    left -= weights[i];
  }
  return picked;
}

// For many draws from the rows of one matrix, each in logarithmic time.
class RowPicker {
 public:
  RowPicker(std::span<const double> weights, size_t width) : sums_(weights.size()), width_(width) {
    for (size_t first = 0; first < weights.size(); first += width) {
      const auto row = weights.subspan(first, width);
      std::partial_sum(row.begin(), row.end(), &sums_[first]);
    }
  }

  size_t pick(size_t row, Random& random) const {
    const auto sums = std::span(sums_).subspan(row * width_, width_);
    // The threshold is above 0 and at most the total, so a weight of 0 is never drawn.
    const double threshold = (1 - random.uniform()) * sums.back();
    return static_cast<size_t>(std::ranges::lower_bound(sums, threshold) - sums.begin());
  }

 private:
  std::vector<double> sums_;
  size_t width_;
};

}  // namespace hmm
