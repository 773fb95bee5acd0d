#include "format/json_schema.h"

namespace hmm {

std::vector<JsonArray> json_chain_arrays(const Shape& shape) {
  const JsonAxis states{shape.states, "state"};
  return {{"start", HMM_START, {states}},
          {"transitions", HMM_TRANSITIONS, {states, states}},
          {"end", HMM_END, {states}}};
}

std::vector<JsonArray> json_emission_arrays(const Shape& shape) {
  const JsonAxis states{shape.states, "state"};
  const JsonAxis features{shape.features, "feature"};
  if (shape.family == HMM_EXTERNAL_SCORES) return {};
  if (shape.family == HMM_POISSON) return {{"rates", HMM_RATES, {states, features}}};
  if (shape.family == HMM_CATEGORICAL) {
    return {{"probabilities", HMM_EMISSIONS, {states, {shape.symbols, "symbol"}}}};
  }

  std::vector<JsonArray> arrays;
  std::vector<JsonAxis> gaussians = {states};
  if (shape.family == HMM_GAUSSIAN_MIXTURE) {
    gaussians.push_back({shape.components, "component"});
    arrays.push_back({"weights", HMM_WEIGHTS, gaussians});
  }
  arrays.push_back({"means", HMM_MEANS, gaussians});
  arrays.back().axes.push_back(features);

  JsonArray spread{"variances", HMM_COVARIANCES, gaussians};
  if (shape.covariance == HMM_COVARIANCE_TIED) spread.axes.pop_back();
  if (shape.covariance != HMM_COVARIANCE_SPHERICAL) spread.axes.push_back(features);
  if (shape.covariance == HMM_COVARIANCE_TIED || shape.covariance == HMM_COVARIANCE_FULL) {
    spread.key = shape.covariance == HMM_COVARIANCE_TIED ? "tied" : "covariances";
    spread.axes.push_back(features);
  }
  arrays.push_back(spread);
  return arrays;
}

}  // namespace hmm
