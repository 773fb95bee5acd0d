#include "train/moment_finder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "emission/marginal.h"
#include "kernels/densities.h"

namespace hmm {
namespace {

// A point with this share of a Gaussian's weight changes no digit of its scatter, unless it lies
// thousands of deviations away. In a fitted model most points have less, and are skipped.
constexpr double kNegligibleShare = 1e-24;

constexpr size_t kOneColumn = row_stride(1);

}  // namespace

MomentFinder::MomentFinder(const Shape& shape)
    : found_(Moments::of_model(shape)), stride_(row_stride(shape.features)) {
  if (found_.scatters.empty()) return;
  padded_.resize(kMostRows * stride_);
  mean_.resize(stride_);
  weights_.resize(kMostRows * kOneColumn);
  scratch_.resize(std::max(2 * padded_.size(), Marginal::scratch_size(shape.features)));
}

const Moments& MomentFinder::find(const kernels::WeightedPoints& block,
                                  const kernels::FullTable* current) {
  if (found_.scatters.empty()) {
    kernels::find_moments(block, found_.arrays());
  } else if (pad(block)) {
    kernels::find_moments(block, found_.arrays());
    for (size_t matrix = 0; matrix < current->matrices; ++matrix) {
      if (current->matrices < found_.columns && pool_scatters(block, matrix, current->matrices))
        continue;
      for (size_t column = matrix; column < found_.columns; column += current->matrices) {
        find_scatter(block, column, column);
      }
    }
  } else {
    list_seen(block);
    for (size_t column = 0; column < found_.columns; ++column) {
      find_with_gaps(block, column, *current);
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

// The mean of the columns from `first`, `step` apart, in `mean_`. Returns false if their own means
// lie so far apart that a scatter about it would swamp their own.
bool MomentFinder::find_common_mean(size_t first, size_t step, size_t heaviest) {
  constexpr double kSwamping = 1000;
  for (size_t i = 0; i < found_.features; ++i) {
    double count = 0;
    const double origin = found_.means[found_.at(i, heaviest)];
    double sum = 0;
    double between = 0;
    double within = 0;
    for (size_t column = first; column < found_.columns; column += step) {
      const double offset = found_.means[found_.at(i, column)] - origin;
      count += found_.counts[column];
      sum += found_.counts[column] * offset;
      between += found_.counts[column] * offset * offset;
      within += found_.spreads[found_.at(i, column)];
    }
    if (count == 0 || between > kSwamping * within) return false;
    mean_[i] = origin + sum / count;
  }
  return true;
}

// Columns that share a matrix need only the sum of their scatters, which the heaviest takes: the
// one scatter about their common mean, less that of their own means.
bool MomentFinder::pool_scatters(const kernels::WeightedPoints& block, size_t first, size_t step) {
  size_t heaviest = first;
  for (size_t column = first; column < found_.columns; column += step) {
    if (found_.counts[column] > found_.counts[heaviest]) heaviest = column;
  }
  if (!find_common_mean(first, step, heaviest)) return false;
  for (size_t row = 0; row < block.rows; ++row) {
    const double* weights = block.weights + row * block.width;
    double sum = 0;
    for (size_t column = first; column < found_.columns; column += step) sum += weights[column];
    weights_[row * kOneColumn] = sum;
  }
  double* pooled = &found_.scatters[found_.scatter_at(heaviest, 0)];
  kernels::find_scatter({padded_.data(), weights_.data(), block.rows, block.features, kOneColumn},
                        0, mean_.data(), 0, pooled, scratch_.data());
  double* offsets = scratch_.data();
  for (size_t column = first; column < found_.columns; column += step) {
    if (column != heaviest)
      std::fill_n(&found_.scatters[found_.scatter_at(column, 0)], block.features * stride_, 0.0);
    for (size_t i = 0; i < block.features; ++i) {
      offsets[i] = found_.means[found_.at(i, column)] - mean_[i];
      const double scaled = found_.counts[column] * offsets[i];
      for (size_t j = 0; j <= i; ++j) pooled[i * stride_ + j] -= scaled * offsets[j];
    }
  }
  return true;
}

// EM for missing features: each takes its expected value given the others, and what the others
// leave uncertain is added to the scatter.
void MomentFinder::find_with_gaps(const kernels::WeightedPoints& block, size_t column,
                                  const kernels::FullTable& current) {
  if (single_.columns == 0) single_ = {stride_, 1, false};
  const size_t kept = fill_gaps(block, column, current);
  if (kept == 0) std::fill_n(padded_.begin(), stride_, 0.0);  // The kernel reads one point.
  const kernels::WeightedPoints filled{padded_.data(), weights_.data(), kept, stride_, kOneColumn};
  kernels::find_moments(filled, single_.arrays());
  found_.copy_column(column, single_, 0);
  find_scatter(filled, 0, column);
  for (size_t i = 0; i < block.features; ++i) {
    double* row = &found_.scatters[found_.scatter_at(column, i)];
    for (size_t j = 0; j <= i; ++j) row[j] += uncertain_[i * stride_ + j];
    found_.spreads[found_.at(i, column)] = std::max(row[i], 0.0);
  }
}

// Writes the points that count for the column, with their weights, and returns their number.
size_t MomentFinder::fill_gaps(const kernels::WeightedPoints& block, size_t column,
                               const kernels::FullTable& current) {
  const auto weight_of = [&](size_t row) { return block.weights[row * block.width + column]; };
  double total = 0;
  for (const size_t row : seen_) total += weight_of(row);
  uncertain_.assign(block.features * stride_, 0);
  Marginal marginal(current, scratch_.data());
  size_t kept = 0;
  double run_weight = 0;
  for (const size_t row : seen_) {
    const double weight = weight_of(row);
    if (weight <= kNegligibleShare * total) continue;
    const double* point = block.points + row * block.features;
    if (kept == 0 || !marginal.has_same_gaps(point)) {
      marginal.add_uncertainty(std::exchange(run_weight, 0), uncertain_.data());
      marginal.set_gaps(point);
      marginal.set_matrix(column % current.matrices);
    }
    run_weight += weights_[kept * kOneColumn] = weight;
    marginal.fill(point, column, &padded_[kept++ * stride_]);
  }
  marginal.add_uncertainty(run_weight, uncertain_.data());
  return kept;
}

// A point that lacks all its features says nothing.
void MomentFinder::list_seen(const kernels::WeightedPoints& block) {
  seen_.clear();
  for (size_t row = 0; row < block.rows; ++row) {
    const double* point = block.points + row * block.features;
    if (std::any_of(point, point + block.features, [](double x) { return !std::isnan(x); }))
      seen_.push_back(row);
  }
}

}  // namespace hmm
