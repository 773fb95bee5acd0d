#include "emission/gaussian_bank.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/aligned.h"
#include "base/log_math.h"
#include "base/random.h"
#include "emission/linear_algebra.h"
#include "emission/marginal.h"
#include "kernels/densities.h"

namespace hmm {
namespace {

AlignedVector<double> log_weights(const GaussianLayout& layout,
                                  const std::vector<double>& weights) {
  AlignedVector<double> logs(layout.width(), kLogZero);
  for (size_t column = 0; column < layout.gaussians(); ++column) {
    logs[column] = weights.empty() ? 0 : std::log(weights[layout.weight_at(column)]);
  }
  return logs;
}

// Standard normal values, two at a time by Marsaglia's polar method.
void draw_normals(Random& random, double* values, size_t count) {
  for (size_t i = 0; i + 1 < count;) {
    const double x = 2 * random.uniform() - 1;
    const double y = 2 * random.uniform() - 1;
    const double square = x * x + y * y;
    if (square >= 1 || square == 0) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    values[i++] = x * scale;
    values[i++] = y * scale;
  }
  if (count % 2 == 1) values[count - 1] = random.normal();
}

// Diagonal and spherical covariances.
class DiagonalBank final : public GaussianBank {
 public:
  DiagonalBank(const GaussianLayout& layout, const EmissionParameters& parameters)
      : features_(layout.features()),
        width_(layout.width()),
        means_(features_ * width_),
        scales_(means_.size()),
        log_normalisers_(means_.size()),
        log_weights_(log_weights(layout, parameters.weights)),
        constants_(log_weights_) {
    for (size_t column = 0; column < layout.gaussians(); ++column) {
      for (size_t feature = 0; feature < features_; ++feature) {
        const size_t at = feature * width_ + column;
        const double variance = parameters.covariances[layout.variance_at(column, feature)];
        means_[at] = parameters.means[layout.mean_at(column) + feature];
        scales_[at] = -0.5 / variance;
        log_normalisers_[at] = -(kLogTwoPi + std::log(variance)) / 2;
        constants_[column] += log_normalisers_[at];
      }
    }
  }

  [[nodiscard]] size_t scratch_size() const override { return 0; }

  void score(const double* points, size_t count, double* scores,
             double* /*scratch*/) const override {
    kernels::score_diagonal({features_, width_, means_.data(), scales_.data(),
                             log_normalisers_.data(), log_weights_.data(), constants_.data()},
                            points, count, scores);
  }

  void sample(size_t column, Random& random, double* values) const override {
    draw_normals(random, values, features_);
    for (size_t feature = 0; feature < features_; ++feature) {
      const size_t at = feature * width_ + column;
      values[feature] = means_[at] + std::sqrt(-0.5 / scales_[at]) * values[feature];
    }
  }

 private:
  size_t features_;
  size_t width_;
  AlignedVector<double> means_;
  AlignedVector<double> scales_;
  AlignedVector<double> log_normalisers_;
  AlignedVector<double> log_weights_;
  AlignedVector<double> constants_;
};

// Full and tied covariances.
class FullBank final : public GaussianBank {
 public:
  FullBank(const GaussianLayout& layout, const EmissionParameters& parameters)
      : features_(layout.features()),
        stride_(row_stride(features_)),
        whiteners_(checked_product(layout.covariances(), features_, stride_)),
        log_weights_(log_weights(layout, parameters.weights)),
        constants_(log_weights_) {
    for (size_t column = 0; column < layout.gaussians(); ++column) {
      const double* mean = parameters.means.data() + layout.mean_at(column);
      means_.insert(means_.end(), mean, mean + features_);
    }
    table_ = {features_,     layout.gaussians(), layout.width(),   layout.covariances(),
              means_.data(), whiteners_.data(),  constants_.data()};
    for (size_t matrix = 0; matrix < table_.matrices; ++matrix) {
      add_matrix(matrix, &parameters.covariances[layout.covariance_at(matrix)]);
    }
    if (table_.matrices < table_.gaussians) whiten_means();
  }

  [[nodiscard]] const kernels::FullTable* full_table() const override { return &table_; }

  [[nodiscard]] size_t scratch_size() const override {
    return std::max(kernels::full_scratch_size(features_), Marginal::scratch_size(features_));
  }

  void score(const double* points, size_t count, double* scores, double* scratch) const override {
    kernels::score_full(table_, points, count, scores, scratch);
    Marginal marginal(table_, scratch);
    for (size_t first = 0, end = 0; first < count; first = end) {
      end = first + 1;
      if (!std::isnan(scores[first * table_.width])) continue;
      marginal.set_gaps(points + first * features_);
      while (end < count && marginal.has_same_gaps(points + end * features_)) ++end;
      score_run(marginal, points + first * features_, end - first, scores + first * table_.width);
    }
  }

  // The whitener takes an offset from the mean to standard normal values: undo that.
  void sample(size_t column, Random& random, double* values) const override {
    draw_normals(random, values, features_);
    const double* factors = table_.whitener(column % table_.matrices);
    for (size_t j = 0; j < features_; ++j, factors += stride_) {
      const double offset = values[j] / factors[j];
      for (size_t i = j + 1; i < features_; ++i) values[i] -= offset * factors[i];
      values[j] = table_.mean(column)[j] + offset;
    }
  }

 private:
  void add_matrix(size_t matrix, const double* covariance) {
    std::vector<double> factor(covariance, covariance + features_ * features_);
    factor_cholesky(factor.data(), features_);
    invert_lower(factor.data(), features_, &whiteners_[matrix * features_ * stride_], stride_);
    const double log_normaliser =
        -(features_ * kLogTwoPi + log_determinant(factor.data(), features_)) / 2;
    for (size_t column = matrix; column < table_.gaussians; column += table_.matrices) {
      constants_[column] += log_normaliser;
    }
  }

  // Not for means that lie so far apart that subtracting after whitening would lose digits.
  void whiten_means() {
    constexpr double kFar = 1000;
    whitened_means_.resize(means_.size());
    for (size_t column = 0; column < table_.gaussians; ++column) {
      const size_t matrix = column % table_.matrices;
      double* whitened = &whitened_means_[column * features_];
      for (size_t j = 0; j < features_; ++j) {
        const double offset = table_.mean(column)[j] - table_.mean(matrix)[j];
        const double* factors = table_.whitener(matrix) + j * stride_;
        for (size_t i = j; i < features_; ++i) whitened[i] += offset * factors[i];
      }
    }
    if (kernels::all_within(whitened_means_.data(), whitened_means_.size(), kFar)) {
      table_.whitened_means = whitened_means_.data();
    }
  }

  // The points have the marginal's gaps.
  void score_run(Marginal& marginal, const double* points, size_t count, double* scores) const {
    if (marginal.lacks_all()) {
      for (size_t row = 0; row < count; ++row) {
        std::ranges::copy(log_weights_, scores + row * table_.width);
      }
      return;
    }
    for (size_t matrix = 0; matrix < table_.matrices; ++matrix) {
      marginal.set_matrix(matrix);
      for (size_t column = matrix; column < table_.gaussians; column += table_.matrices) {
        for (size_t row = 0; row < count; ++row) {
          scores[row * table_.width + column] = marginal.score(points + row * features_, column);
        }
      }
    }
  }

  size_t features_;
  size_t stride_;
  std::vector<double> means_;
  std::vector<double> whitened_means_;
  AlignedVector<double> whiteners_;
  AlignedVector<double> log_weights_;
  AlignedVector<double> constants_;
  kernels::FullTable table_;
};

}  // namespace

bool is_usable_covariance(const double* covariance, size_t features) {
  // A pivot is what the earlier features leave unexplained of a feature's variance.
  constexpr double kLeastPivotShare = 1e-14;
  std::vector<double> factor(covariance, covariance + features * features);
  if (!factor_cholesky(factor.data(), features)) return false;
  for (size_t at = 0; at < factor.size(); at += features + 1) {
    if (factor[at] * factor[at] < kLeastPivotShare * covariance[at]) return false;
  }
  return true;
}

std::unique_ptr<GaussianBank> make_gaussian_bank(const GaussianLayout& layout,
                                                 const EmissionParameters& parameters) {
  if (layout.has_matrices()) return std::make_unique<FullBank>(layout, parameters);
  return std::make_unique<DiagonalBank>(layout, parameters);
}

}  // namespace hmm
