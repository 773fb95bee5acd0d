#include "train/moment_finder.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "emission/marginal.h"
#include "kernels/densities.h"

namespace hmm {
namespace {

// A point with this share of a Gaussian's weight changes no digit of its scatter, unless it lies
// thousands of deviations away. In a fitted model most points have less, and are skipped.
constexpr double kNegligibleShare = 1e-24;

}  // namespace

MomentFinder::MomentFinder(const Shape& shape)
    : layout_(shape),
      found_(shape.features, layout_.gaussians(),
             shape.family != HMM_POISSON && layout_.has_matrices()),
      stride_(row_stride(shape.features)) {
  if (found_.scatters.empty()) return;
  padded_.resize(kMostRows * stride_);
  mean_.resize(stride_);
  scratch_.resize(std::max(2 * padded_.size(), Marginal::scratch_size(shape.features)));
}

const Moments& MomentFinder::find(const kernels::WeightedPoints& block,
                                  const EmissionParameters& current) {
  if (found_.scatters.empty()) {
    kernels::find_moments(block, found_.arrays());
  } else if (pad(block)) {
    kernels::find_moments(block, found_.arrays());
    for (size_t column = 0; column < found_.columns; ++column) find_scatter(block, column, column);
  } else {
    for (size_t column = 0; column < found_.columns; ++column) {
      find_with_gaps(block, column, &current.means[layout_.mean_at(column)],
                     &current.covariances[layout_.covariance_at(column)]);
    }
  }
  return found_;
}

// Returns whether the points are whole.
bool MomentFinder::pad(const kernels::WeightedPoints& block) {
  for (size_t row = 0; row < block.rows; ++row) {
    std::copy_n(block.points + row * block.features, block.features, &padded_[row * stride_]);
  }
  return !kernels::has_nan(block.points, block.rows * block.features);
}

void MomentFinder::find_scatter(const kernels::WeightedPoints& block, size_t weight_column,
                                size_t column) {
  for (size_t i = 0; i < found_.features; ++i) mean_[i] = found_.means[found_.at(i, column)];
  kernels::find_scatter({padded_.data(), block.weights, block.rows, found_.features, block.width},
                        weight_column, mean_.data(), kNegligibleShare * found_.counts[column],
                        &found_.scatters[found_.scatter_at(column, 0)], scratch_.data());
}

// EM for missing features: each takes its expected value given the others, and what the others
// leave uncertain is added to the scatter. A point that lacks them all says nothing.
void MomentFinder::find_with_gaps(const kernels::WeightedPoints& block, size_t column,
                                  const double* mean, const double* covariance) {
  const size_t n = block.features;
  Moments single(stride_, 1, false);
  AlignedVector<double> weights(block.rows * single.width());
  for (size_t row = 0; row < block.rows; ++row) {
    const double* point = block.points + row * n;
    if (std::any_of(point, point + n, [](double x) { return !std::isnan(x); })) {
      weights[row * single.width()] = block.weights[row * block.width + column];
    }
  }

  std::vector<double> gains(n * n);
  std::vector<double> remainder(n * n);
  std::vector<double> uncertain(n * n);
  const auto fill_group = [&](const size_t* rows, size_t count) {
    Marginal marginal(covariance, n, block.points + rows[0] * n, scratch_.data());
    marginal.regress(gains.data(), remainder.data());
    double weight = 0;
    for (const size_t row : std::span(rows, count)) {
      marginal.fill(block.points + row * n, mean, gains.data(), &padded_[row * stride_]);
      weight += weights[row * single.width()];
    }
    for (size_t i = 0; i < n * n; ++i) uncertain[i] += weight * remainder[i];
  };
  group_by_gaps(
      block.points, block.rows, n, [&](size_t row) { return has_gaps(block.points + row * n, n); },
      fill_group);

  const kernels::WeightedPoints filled{padded_.data(), weights.data(), block.rows, stride_,
                                       single.width()};
  kernels::find_moments(filled, single.arrays());
  found_.copy_column(column, single, 0);
  find_scatter(filled, 0, column);
  for (size_t i = 0; i < n; ++i) {
    double* row = &found_.scatters[found_.scatter_at(column, i)];
    for (size_t j = 0; j <= i; ++j) row[j] += uncertain[i * n + j];
    found_.spreads[found_.at(i, column)] = std::max(row[i], 0.0);
  }
}

}  // namespace hmm
