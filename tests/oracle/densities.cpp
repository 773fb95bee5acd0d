#include "oracle/densities.h"

#include <cmath>
#include <numbers>

#include "base/log_math.h"
#include "model/parameters.h"

namespace hmm::test {
namespace {

// A A' + I / 2
void add_random_covariance(size_t n, Random& random, std::vector<double>& covariances) {
  std::vector<double> root(n * n);
  for (double& value : root) value = random.normal() / std::sqrt(n);
  for (size_t at = 0; at < n * n; ++at) {
    double sum = at / n == at % n ? 0.5 : 0;
    for (size_t k = 0; k < n; ++k) sum += root[at / n * n + k] * root[at % n * n + k];
    covariances.push_back(sum);
  }
}

double poisson_score(std::span<const double> rates, std::span<const double> counts) {
  double sum = 0;
  for (size_t i = 0; i < counts.size(); ++i) {
    if (std::isnan(counts[i])) continue;
    sum -= rates[i];
    for (int k = 1; k <= counts[i]; ++k) sum += std::log(rates[i] / k);
  }
  return sum;
}

// The chain rule: each feature that is present, given the present ones before it.
double gaussian_score(std::vector<double> mean, std::vector<double> covariance,
                      std::span<const double> point) {
  const size_t n = point.size();
  double sum = 0;
  for (size_t k = 0; k < n; ++k) {
    if (std::isnan(point[k])) continue;
    const double variance = covariance[k * n + k];
    const double surprise = point[k] - mean[k];
    sum -= (std::log(2 * std::numbers::pi * variance) + surprise * surprise / variance) / 2;
    for (size_t i = k + 1; i < n; ++i) {
      const double gain = covariance[i * n + k] / variance;
      mean[i] += gain * surprise;
      for (size_t j = k + 1; j < n; ++j) covariance[i * n + j] -= gain * covariance[k * n + j];
    }
  }
  return sum;
}

}  // namespace

std::vector<Shape> numeric_shapes(uint32_t states, uint32_t features, uint32_t components) {
  std::vector<Shape> shapes = {{.family = HMM_POISSON, .states = states, .features = features}};
  for (hmm_covariance kind = 0; kind <= HMM_COVARIANCE_TIED; ++kind) {
    shapes.push_back({HMM_GAUSSIAN, kind, states, 0, features, 1});
    shapes.push_back({HMM_GAUSSIAN_MIXTURE, kind, states, 0, features, components});
  }
  return shapes;
}

EmissionParameters random_numeric_parameters(const Shape& shape, Random& random) {
  EmissionParameters made;
  made.rates.resize(array_size(shape, HMM_RATES));
  for (double& rate : made.rates) rate = 0.5 + 20 * random.uniform();
  made.means.resize(array_size(shape, HMM_MEANS));
  for (double& mean : made.means) mean = 2 * random.normal();
  const bool matrices =
      shape.covariance == HMM_COVARIANCE_FULL || shape.covariance == HMM_COVARIANCE_TIED;
  while (made.covariances.size() < array_size(shape, HMM_COVARIANCES)) {
    add_random_covariance(matrices ? shape.features : 1, random, made.covariances);
  }
  const double parts = shape.components * (shape.components + 1) / 2.0;
  for (size_t at = 0; at < array_size(shape, HMM_WEIGHTS); ++at) {
    const size_t turn = at + at / shape.components;
    made.weights.push_back(static_cast<double>(1 + turn % shape.components) / parts);
  }
  return made;
}

std::vector<double> covariance_matrix(const Shape& shape, const EmissionParameters& parameters,
                                      size_t state, size_t component) {
  const size_t n = shape.features;
  size_t which = state * shape.components + component;
  if (shape.covariance == HMM_COVARIANCE_TIED) which = shape.family == HMM_GAUSSIAN ? 0 : state;
  std::vector<double> matrix(n * n);
  for (size_t at = 0; at < n * n; ++at) {
    if (shape.covariance == HMM_COVARIANCE_FULL || shape.covariance == HMM_COVARIANCE_TIED) {
      matrix[at] = parameters.covariances[which * n * n + at];
    } else if (at / n == at % n) {
      const bool spherical = shape.covariance == HMM_COVARIANCE_SPHERICAL;
      matrix[at] = parameters.covariances[spherical ? which : which * n + at % n];
    }
  }
  return matrix;
}

double plain_component_score(const Shape& shape, const EmissionParameters& parameters, size_t state,
                             size_t component, std::span<const double> point) {
  const size_t n = shape.features;
  const size_t which = state * shape.components + component;
  if (shape.family == HMM_POISSON) return poisson_score({&parameters.rates[which * n], n}, point);
  const double* mean = &parameters.means[which * n];
  return (parameters.weights.empty() ? 0 : std::log(parameters.weights[which])) +
         gaussian_score({mean, mean + n}, covariance_matrix(shape, parameters, state, component),
                        point);
}

double plain_state_score(const Shape& shape, const EmissionParameters& parameters, size_t state,
                         std::span<const double> point) {
  double sum = kLogZero;
  for (size_t component = 0; component < shape.components; ++component) {
    sum = log_add(sum, plain_component_score(shape, parameters, state, component, point));
  }
  return sum;
}

}  // namespace hmm::test
