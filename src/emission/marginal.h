// A Gaussian with a full covariance, seen through the features that a point has.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "kernels/moments.h"

namespace hmm {

class Marginal {
 public:
  static constexpr size_t scratch_size(size_t features) { return features * (features + 1); }

  // `pattern` has NaN for the missing features, as have the points below. All three outlive this.
  Marginal(const double* covariance, size_t features, const double* pattern, double* scratch);

  double log_density(const double* point, const double* mean);

  // Given the features that a point has, the others have the mean + gains * L^-1 (point - mean) and
  // the covariance `remainder`, which is 0 for the features that it has. Both are D x D.
  void regress(double* gains, double* remainder) const;

  // Copies the point, with the expected value of each missing feature.
  void fill(const double* point, const double* mean, const double* gains, double* filled);

 private:
  [[nodiscard]] bool has(size_t feature) const { return !std::isnan(pattern_[feature]); }
  void whiten(const double* point, const double* mean);

  const double* covariance_;
  size_t features_;
  const double* pattern_;
  double* factor_;
  double* whitened_;
  double log_normaliser_ = 0;
};

inline bool has_gaps(const double* point, size_t features) {
  return std::any_of(point, point + features, [](double x) { return std::isnan(x); });
}

// Calls use(rows, count) once for each set of points that lack the same features, so that they
// share one factorisation. Only rows for which `wanted(row)` holds take part.
template <class Wanted, class Use>
void group_by_gaps(const double* points, size_t rows, size_t features, const Wanted& wanted,
                   const Use& use) {
  std::array<size_t, kernels::kMostScatterRows> left;  // NOLINT(*-member-init): filled to `end`
  auto end = left.begin();
  for (size_t row = 0; row < rows; ++row) {
    if (wanted(row)) *end++ = row;
  }
  for (auto first = left.begin(); first != end;) {
    const double* pattern = points + *first * features;
    const auto last = std::partition(first, end, [&](size_t row) {
      return std::equal(pattern, pattern + features, points + row * features,
                        [](double a, double b) { return std::isnan(a) == std::isnan(b); });
    });
    use(&*first, static_cast<size_t>(last - first));
    first = last;
  }
}

}  // namespace hmm
