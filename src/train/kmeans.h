// Clusters of points, from which training starts.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.h"

namespace hmm {

// Rows of values about 0, in units in which distances mean something. NaN is missing.
struct Points {
  size_t features = 1;
  std::vector<double> values;

  [[nodiscard]] size_t count() const { return values.size() / features; }
  [[nodiscard]] std::span<const double> row(size_t index) const {
    return std::span(values).subspan(index * features, features);
  }
};

// Greedy k-means++, then up to `rounds` of Lloyd's algorithm. `known` is empty, or holds for each
// point its cluster or a negative number. Returns each point's cluster.
std::vector<int32_t> cluster(const Points& points, size_t clusters, size_t rounds,
                             std::span<const int32_t> known, Random& random);

// The nearest centre to each point.
std::vector<int32_t> nearest(const Points& points, const Points& centres);

}  // namespace hmm
