#include "train/update_numeric.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "emission/gaussian_bank.h"
#include "emission/linear_algebra.h"
#include "emission/numeric.h"
#include "train/statistics.h"

namespace hmm {
namespace {

// `weight` observations for each column, with the data's means and variances and no correlation.
Moments pseudo_observations(const Moments& like, double weight, const DataProfile& profile) {
  Moments prior(like.features, like.columns, !like.scatters.empty());
  for (size_t column = 0; column < like.columns; ++column) {
    for (size_t feature = 0; feature < like.features; ++feature) {
      if (!profile.has(feature) && prior.scatters.empty()) continue;
      const size_t at = prior.at(feature, column);
      prior.counts[at] = weight;
      prior.means[at] = profile.mean(feature);
      prior.spreads[at] = weight * profile.variance(feature);
      if (prior.scatters.empty()) continue;
      prior.scatters[prior.scatter_at(column, feature) + feature] = prior.spreads[at];
    }
  }
  return prior;
}

void update_means(const GaussianLayout& layout, const Moments& moments, bool keep_zeros,
                  std::vector<double>& means) {
  for (size_t column = 0; column < moments.columns; ++column) {
    for (size_t feature = 0; feature < moments.features; ++feature) {
      const size_t at = moments.at(feature, column);
      double& mean = means[layout.mean_at(column) + feature];
      if (moments.counts[at] < kLeastWeight || (keep_zeros && mean == 0)) continue;
      mean = std::clamp(moments.means[at], keep_zeros ? 0 : -kLargestValue, kLargestValue);
    }
  }
}

// Each floor gives way to a current covariance that is already below it. The result is then the
// best of a set that holds the current one, so the objective cannot fall.
class CovarianceUpdate {
 public:
  CovarianceUpdate(const Shape& shape, const Moments& moments, const FitOptions& options,
                   const DataProfile& profile, EmissionParameters& parameters)
      : layout_(shape), moments_(moments), parameters_(parameters), n_(shape.features) {
    const bool spherical = shape.covariance == HMM_COVARIANCE_SPHERICAL;
    for (size_t feature = 0; feature < (spherical ? 1 : n_); ++feature) {
      floors_.push_back(variance_floor(shape, feature, options, profile));
    }
    for (size_t feature = 0; feature < n_; ++feature) {
      if (profile.has(feature) && profile.variance(feature) < kLeastVariance) ++constant_features_;
    }
    const double* counts = moments.counts.data();
    handful_ = std::accumulate(counts, counts + moments.columns, 0.0) / moments.columns / 4;
  }

  // Returns the values in spikes: for each, its steps times the directions in which only it is
  // flat.
  double run() {
    const bool shared = layout_.covariances() < layout_.gaussians();
    double in_spikes = 0;
    for (size_t column = 0; column < layout_.covariances(); ++column) {
      double* covariance = &parameters_.covariances[layout_.covariance_at(column)];
      const size_t floored = layout_.has_matrices() ? update_matrix(column, covariance)
                                                    : update_variances(column, covariance);
      if (shared || floored <= constant_features_ || moments_.counts[column] >= handful_) continue;
      in_spikes += moments_.counts[column] * static_cast<double>(floored - constant_features_);
    }
    return in_spikes;
  }

 private:
  // Not 0 if the means are frozen.
  [[nodiscard]] double offset(size_t feature, size_t column) const {
    return moments_.means[moments_.at(feature, column)] -
           parameters_.means[layout_.mean_at(column) + feature];
  }

  // These return the number of directions that meet the floor.
  size_t update_variances(size_t column, double* variances) const {
    const size_t size = layout_.covariance_size();
    size_t floored = 0;
    for (size_t i = 0; i < size; ++i) {
      double count = 0;
      double spread = 0;
      for (size_t feature = i; feature < n_; feature += size) {
        const size_t at = moments_.at(feature, column);
        count += moments_.counts[at];
        spread += moments_.spreads[at] +
                  moments_.counts[at] * offset(feature, column) * offset(feature, column);
      }
      if (count < kLeastWeight) continue;
      const double least = std::min(floors_[i], variances[i]);
      if (spread / count < least) floored += n_ / size;
      variances[i] = std::max(spread / count, least);
    }
    return floored;
  }

  size_t update_matrix(size_t first_column, double* covariance) const {
    std::vector<double> estimate(n_ * n_);
    double count = 0;
    for (size_t column = first_column; column < moments_.columns; column += layout_.covariances()) {
      count += moments_.counts[column];
      add_scatter(column, estimate);
    }
    if (count < kLeastWeight) return 0;
    for (double& value : estimate) value /= count;
    const std::vector<double> floors = floors_for(estimate);
    const size_t floored = clears(floors, estimate) ? 0 : raise_to(floors, estimate, covariance);
    // The current matrix may be too flat to give way to.
    if (!is_usable_covariance(estimate.data(), n_)) raise_to(floors, estimate, nullptr);
    std::ranges::copy(estimate, covariance);
    return floored;
  }

  // Where features repeat one another (watts and kilowatts), only the floor keeps a matrix from
  // being singular, so rounding must not lose it beside the matrix's own variances.
  [[nodiscard]] std::vector<double> floors_for(const std::vector<double>& estimate) const {
    constexpr double kLeastShare = 1e-10;
    std::vector<double> floors = floors_;
    for (size_t i = 0; i < n_; ++i) {
      floors[i] = std::max(floors[i], kLeastShare * estimate[i * n_ + i]);
    }
    return floors;
  }

  void add_scatter(size_t column, std::vector<double>& sum) const {
    std::vector<double> offsets(n_);
    for (size_t i = 0; i < n_; ++i) {
      offsets[i] = offset(i, column);
      const double* scatter = &moments_.scatters[moments_.scatter_at(column, i)];
      for (size_t j = 0; j <= i; ++j) {
        sum[i * n_ + j] += scatter[j] + moments_.counts[column] * offsets[i] * offsets[j];
        sum[j * n_ + i] = sum[i * n_ + j];
      }
    }
  }

  [[nodiscard]] bool clears(const std::vector<double>& floors, std::vector<double> matrix) const {
    for (size_t i = 0; i < n_; ++i) matrix[i * n_ + i] -= floors[i];
    return factor_cholesky(matrix.data(), n_);
  }

  // In units in which each floor is 1, the most likely matrix has the same axes, and no eigenvalue
  // below 1. `current` may be null.
  size_t raise_to(const std::vector<double>& floors, std::vector<double>& estimate,
                  const double* current) const {
    std::vector<double> units(n_ * n_);
    std::vector<double> scaled_current(n_ * n_);
    for (size_t at = 0; at < units.size(); ++at) {
      units[at] = std::sqrt(floors[at / n_]) * std::sqrt(floors[at % n_]);
      estimate[at] /= units[at];
      if (current != nullptr) scaled_current[at] = current[at] / units[at];
    }
    // One that stands on the floor misses it by rounding, which must not add up over iterations.
    constexpr double kOnTheFloor = 0.999;
    const double least = current != nullptr ? least_eigenvalue(scaled_current.data(), n_) : 1;
    const size_t raised = raise_eigenvalues(estimate.data(), n_, least < kOnTheFloor ? least : 1);
    for (size_t at = 0; at < units.size(); ++at) estimate[at] *= units[at];
    return raised;
  }

  GaussianLayout layout_;
  const Moments& moments_;
  EmissionParameters& parameters_;
  size_t n_;
  std::vector<double> floors_;
  size_t constant_features_ = 0;
  double handful_ = 0;  // a quarter of an even share of the data
};

// E log N(x | mean, covariance) for x like the data, given the whitener W = L^-1:
// -(D log 2 pi + log det + |W (data mean - mean)|^2 + sum of W_ij^2 variance_j) / 2.
double expected_full_log_density(const double* mean, const double* covariance, size_t n,
                                 const DataProfile& profile) {
  std::vector<double> factor(covariance, covariance + n * n);
  std::vector<double> whitener(n * n);
  factor_cholesky(factor.data(), n);
  invert_lower(factor.data(), n, whitener.data(), n);
  double sum = n * kLogTwoPi + log_determinant(factor.data(), n);
  for (size_t i = 0; i < n; ++i) {
    double offset = 0;
    for (size_t j = 0; j <= i; ++j) {
      const double weight = whitener[j * n + i];
      offset += weight * (profile.mean(j) - mean[j]);
      sum += weight * weight * profile.variance(j);
    }
    sum += offset * offset;
  }
  return -sum / 2;
}

double expected_log_density(const GaussianLayout& layout, size_t column,
                            const EmissionParameters& parameters, const DataProfile& profile) {
  const size_t at = layout.mean_at(column);
  if (parameters.rates.empty() && layout.has_matrices()) {
    return expected_full_log_density(&parameters.means[at],
                                     &parameters.covariances[layout.covariance_at(column)],
                                     layout.features(), profile);
  }
  double sum = 0;
  for (size_t feature = 0; feature < layout.features(); ++feature) {
    if (!profile.has(feature)) continue;
    if (parameters.rates.empty()) {
      const double variance = parameters.covariances[layout.variance_at(column, feature)];
      const double offset = profile.mean(feature) - parameters.means[at + feature];
      const double squares = profile.variance(feature) + offset * offset;
      sum -= (kLogTwoPi + std::log(variance) + squares / variance) / 2;
    } else if (const double rate = parameters.rates[at + feature]; rate > 0) {
      sum += profile.mean(feature) * std::log(rate) - rate;
    }
  }
  return sum;
}

}  // namespace

double variance_floor(const Shape& shape, size_t feature, const FitOptions& options,
                      const DataProfile& profile) {
  double variance = profile.bounded_variance(feature);
  if (shape.covariance == HMM_COVARIANCE_SPHERICAL) {
    variance = 0;
    for (size_t i = 0; i < shape.features; ++i) variance += profile.bounded_variance(i);
    variance /= shape.features;
  }
  if (variance < kLeastVariance && profile.has(feature)) {
    // A constant. Under a narrower Gaussian, another value in later data would score so low that
    // rounding drowned the other features.
    constexpr double kShareOfSquare = 1e-3;
    return kShareOfSquare * std::max(profile.mean(feature) * profile.mean(feature), 1.0);
  }
  return std::max(options.variance_floor * as_scale(variance), 2 * kLeastVariance);
}

double update_numeric(const Shape& shape, Moments moments, const FitOptions& options,
                      const DataProfile& profile, EmissionParameters& parameters) {
  const GaussianLayout layout(shape);
  if (options.emission_prior > 0 && profile.has_any()) {
    moments.merge(pseudo_observations(moments, options.emission_prior / shape.components, profile));
  }
  if (shape.family == HMM_POISSON) {
    if (!options.is_frozen(HMM_RATES)) update_means(layout, moments, true, parameters.rates);
    return 0;
  }
  if (!options.is_frozen(HMM_MEANS)) update_means(layout, moments, false, parameters.means);
  if (options.is_frozen(HMM_COVARIANCES)) return 0;
  // What a value gains at the floor, over one at the data's variance.
  const double gain = (1 - std::log(options.variance_floor)) / 2;
  return gain * CovarianceUpdate(shape, moments, options, profile, parameters).run();
}

double numeric_log_prior(const Shape& shape, const EmissionParameters& parameters,
                         const FitOptions& options, const DataProfile& profile) {
  if (options.emission_prior == 0 || !profile.has_any()) return 0;
  const GaussianLayout layout(shape);
  double sum = 0;
  for (size_t column = 0; column < layout.gaussians(); ++column) {
    sum += expected_log_density(layout, column, parameters, profile);
  }
  return sum * options.emission_prior / shape.components;
}

}  // namespace hmm
