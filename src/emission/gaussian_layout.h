#pragma once

#include <cstddef>

#include "emission/parameters.h"
#include "kernels/mixtures.h"

namespace hmm {

inline constexpr double kLogTwoPi = 1.8378770664093454836;

// Where the values of a Gaussian lie in a model's arrays. Gaussians go by their columns in the
// kernels' rows: component k of state s is k * N + s.
class GaussianLayout {
 public:
  explicit GaussianLayout(const Shape& shape) : shape_(shape) {}

  [[nodiscard]] size_t features() const { return shape_.features; }
  [[nodiscard]] size_t gaussians() const { return size_t{shape_.states} * shape_.components; }
  [[nodiscard]] kernels::MixtureLayout mixture() const {
    return {shape_.states, shape_.components};
  }
  [[nodiscard]] size_t width() const { return mixture().width(); }

  [[nodiscard]] size_t column(size_t state, size_t component) const {
    return component * shape_.states + state;
  }
  [[nodiscard]] size_t state(size_t column) const { return column % shape_.states; }
  [[nodiscard]] size_t component(size_t column) const { return column / shape_.states; }

  [[nodiscard]] size_t weight_at(size_t column) const {
    return state(column) * shape_.components + component(column);
  }
  [[nodiscard]] size_t mean_at(size_t column) const { return weight_at(column) * features(); }

  [[nodiscard]] bool has_matrices() const {
    return shape_.covariance == HMM_COVARIANCE_FULL || is_tied();
  }

  // The columns that are this far apart share a covariance.
  [[nodiscard]] size_t covariances() const {
    if (!is_tied()) return gaussians();
    return shape_.family == HMM_GAUSSIAN_MIXTURE ? shape_.states : 1;
  }

  [[nodiscard]] size_t covariance_size() const {
    if (has_matrices()) return features() * features();
    return shape_.covariance == HMM_COVARIANCE_SPHERICAL ? 1 : features();
  }

  [[nodiscard]] size_t covariance_at(size_t column) const {
    return (is_tied() ? column % covariances() : weight_at(column)) * covariance_size();
  }

  [[nodiscard]] size_t variance_at(size_t column, size_t feature) const {
    if (has_matrices()) return covariance_at(column) + feature * (features() + 1);
    return covariance_at(column) + feature % covariance_size();
  }

 private:
  [[nodiscard]] bool is_tied() const { return shape_.covariance == HMM_COVARIANCE_TIED; }

  Shape shape_;
};

}  // namespace hmm
