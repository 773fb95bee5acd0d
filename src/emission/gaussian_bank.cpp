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
    for (size_t feature = 0; feature < features_; ++feature) {
      const size_t at = feature * width_ + column;
      values[feature] = means_[at] + std::sqrt(-0.5 / scales_[at]) * random.normal();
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
      : layout_(layout),
        features_(layout.features()),
        covariances_(parameters.covariances.data()),
        whiteners_(layout.covariances() * layout.covariance_size()),
        log_weights_(log_weights(layout, parameters.weights)),
        constants_(log_weights_) {
    for (size_t column = 0; column < layout.gaussians(); ++column) {
      const double* mean = parameters.means.data() + layout.mean_at(column);
      means_.insert(means_.end(), mean, mean + features_);
    }
    const size_t size = layout.covariance_size();
    for (size_t matrix = 0; matrix < layout.covariances(); ++matrix) {
      std::vector<double> factor(covariance(matrix), covariance(matrix) + size);
      factor_cholesky(factor.data(), features_);
      invert_lower(factor.data(), features_, &whiteners_[matrix * size]);
      const double log_normaliser =
          -(features_ * kLogTwoPi + log_determinant(factor.data(), features_)) / 2;
      for (size_t column = matrix; column < layout.gaussians(); column += layout.covariances()) {
        constants_[column] += log_normaliser;
      }
    }
  }

  [[nodiscard]] size_t scratch_size() const override {
    return std::max(kernels::full_scratch_size(features_), Marginal::scratch_size(features_));
  }

  void score(const double* points, size_t count, double* scores, double* scratch) const override {
    const size_t width = layout_.width();
    kernels::score_full({features_, layout_.gaussians(), width, layout_.covariances(),
                         means_.data(), whiteners_.data(), constants_.data()},
                        points, count, scores, scratch);
    group_by_gaps(
        points, count, features_, [&](size_t row) { return std::isnan(scores[row * width]); },
        [&](const size_t* rows, size_t found) {
          score_marginals(points, {rows, found}, scores, scratch);
        });
  }

  // The whitener takes an offset from the mean to standard normal values: undo that.
  void sample(size_t column, Random& random, double* values) const override {
    std::generate_n(values, features_, [&] { return random.normal(); });
    const size_t matrix = column % layout_.covariances();
    solve_lower(&whiteners_[matrix * layout_.covariance_size()], features_, values);
    for (size_t i = 0; i < features_; ++i) values[i] += means_[column * features_ + i];
  }

 private:
  [[nodiscard]] const double* covariance(size_t column) const {
    return covariances_ + layout_.covariance_at(column);
  }

  // The rows lack the same features.
  void score_marginals(const double* points, std::span<const size_t> rows, double* scores,
                       double* scratch) const {
    const size_t matrices = layout_.covariances();
    for (size_t matrix = 0; matrix < matrices; ++matrix) {
      Marginal marginal(covariance(matrix), features_, points + rows[0] * features_, scratch);
      for (size_t column = matrix; column < layout_.gaussians(); column += matrices) {
        for (const size_t row : rows) {
          scores[row * layout_.width() + column] =
              log_weights_[column] +
              marginal.log_density(points + row * features_, &means_[column * features_]);
        }
      }
    }
  }

  GaussianLayout layout_;
  size_t features_;
  const double* covariances_;
  std::vector<double> means_;
  std::vector<double> whiteners_;
  AlignedVector<double> log_weights_;
  AlignedVector<double> constants_;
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
