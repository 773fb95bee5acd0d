#include "model/parameters.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/checked.h"
#include "base/utf8.h"

namespace hmm {
namespace {

constexpr std::array kArrayNames = {
    "start",       "transitions", "end",           "emissions",           "rates",      "means",
    "covariances", "weights",     "allowed start", "allowed transitions", "allowed end"};
constexpr std::array kNamedThings = {"state", "symbol", "feature"};

void check_names_kind(hmm_names which) {
  if (which < 0 || which > HMM_FEATURE_NAMES) {
    fail(HMM_ERROR_ARGUMENT, which, " is not a kind of names");
  }
}

bool has_gaussians(const Shape& shape) {
  return shape.family == HMM_GAUSSIAN || shape.family == HMM_GAUSSIAN_MIXTURE;
}

// In 64 bits, where the limits on a shape keep every product from wrapping.
uint64_t covariance_values(const Shape& shape) {
  const uint64_t features = shape.features;
  const uint64_t gaussians = uint64_t{shape.states} * shape.components;
  switch (shape.covariance) {
    case HMM_COVARIANCE_DIAGONAL: return gaussians * features;
    case HMM_COVARIANCE_FULL: return gaussians * features * features;
    case HMM_COVARIANCE_SPHERICAL: return gaussians;
    default: return (shape.family == HMM_GAUSSIAN ? 1 : shape.states) * features * features;
  }
}

uint64_t value_count(const Shape& shape, hmm_parameter which) {
  const uint64_t states = shape.states;
  switch (which) {
    case HMM_START:
    case HMM_END:
    case HMM_ALLOWED_START:
    case HMM_ALLOWED_END: return states;
    case HMM_TRANSITIONS:
    case HMM_ALLOWED_TRANSITIONS: return states * states;
    case HMM_EMISSIONS: return states * shape.symbols;
    case HMM_RATES: return shape.family == HMM_POISSON ? states * shape.features : 0;
    case HMM_MEANS: return has_gaussians(shape) ? states * shape.components * shape.features : 0;
    case HMM_COVARIANCES: return has_gaussians(shape) ? covariance_values(shape) : 0;
    case HMM_WEIGHTS: return shape.family == HMM_GAUSSIAN_MIXTURE ? states * shape.components : 0;
    default: fail(HMM_ERROR_ARGUMENT, which, " is not a parameter");
  }
}

void check_family(const Shape& shape) {
  if (shape.family < 0 || shape.family > HMM_EXTERNAL_SCORES) {
    fail(HMM_ERROR_ARGUMENT, shape.family, " is not an emission family");
  }
  if (shape.covariance < 0 || shape.covariance > HMM_COVARIANCE_TIED) {
    fail(HMM_ERROR_ARGUMENT, shape.covariance, " is not a kind of covariance");
  }
  const bool categorical = shape.family == HMM_CATEGORICAL;
  if (categorical && shape.symbols == 0) fail(HMM_ERROR_MODEL, "a categorical model needs symbols");
  if (!categorical && shape.symbols > 0) {
    fail(HMM_ERROR_MODEL, "only a categorical model has symbols");
  }
  if ((categorical || shape.family == HMM_EXTERNAL_SCORES) && shape.features > 1) {
    fail(HMM_ERROR_MODEL, "only Poisson and Gaussian models have several features");
  }
  if (shape.family != HMM_GAUSSIAN_MIXTURE && shape.components > 1) {
    fail(HMM_ERROR_MODEL, "only a mixture has several components");
  }
}

}  // namespace

const std::vector<double>& Parameters::array(hmm_parameter which) const {
  switch (which) {
    case HMM_START: return start;
    case HMM_TRANSITIONS: return transitions;
    case HMM_END: return end;
    case HMM_EMISSIONS: return emission.probabilities;
    case HMM_RATES: return emission.rates;
    case HMM_MEANS: return emission.means;
    case HMM_COVARIANCES: return emission.covariances;
    case HMM_WEIGHTS: return emission.weights;
    default: fail(HMM_ERROR_ARGUMENT, which, " is not a parameter of a finished model");
  }
}

std::vector<double>& Parameters::array(hmm_parameter which) {
  return const_cast<std::vector<double>&>(std::as_const(*this).array(which));
}

const std::vector<std::string>& Parameters::names(hmm_names which) const {
  check_names_kind(which);
  if (which == HMM_STATE_NAMES) return state_names;
  return which == HMM_SYMBOL_NAMES ? symbol_names : feature_names;
}

std::vector<std::string>& Parameters::names(hmm_names which) {
  return const_cast<std::vector<std::string>&>(std::as_const(*this).names(which));
}

void check_shape(const Shape& shape) {
  check_family(shape);
  if (shape.states == 0 || shape.features == 0 || shape.components == 0) {
    fail(HMM_ERROR_MODEL, "a model needs at least one ",
         shape.states == 0 ? "state" : "feature and one component");
  }
  check_limit(shape.states, +HMM_MAX_STATES, "states");
  check_limit(shape.symbols, +HMM_MAX_SYMBOLS, "symbols");
  check_limit(shape.features, +HMM_MAX_FEATURES, "features");
  check_limit(shape.components, +HMM_MAX_COMPONENTS, "components");
  for (hmm_parameter which = HMM_EMISSIONS; which <= HMM_WEIGHTS; ++which) {
    check_limit(value_count(shape, which), +HMM_MAX_PARAMETERS,
                concat("values in the ", array_name(which)));
  }
}

size_t array_size(const Shape& shape, hmm_parameter which) {
  return static_cast<size_t>(value_count(shape, which));
}

size_t name_count(const Shape& shape, hmm_names which) {
  check_names_kind(which);
  if (which == HMM_STATE_NAMES) return shape.states;
  return which == HMM_SYMBOL_NAMES ? shape.symbols : shape.features;
}

const char* array_name(hmm_parameter which) {
  if (which < 0 || which > HMM_ALLOWED_END) fail(HMM_ERROR_ARGUMENT, which, " is not a parameter");
  return kArrayNames[which];
}

void check_names(const Shape& shape, hmm_names which, const std::vector<std::string>& names) {
  const size_t wanted = name_count(shape, which);
  if (names.empty()) return;
  const char* thing = kNamedThings[which];
  if (names.size() != wanted) {
    fail(HMM_ERROR_MODEL, "there are ", names.size(), ' ', thing, " names for ", wanted, ' ', thing,
         wanted == 1 ? "" : "s");
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const auto refuse = [&](const char* fault) {
      fail(HMM_ERROR_MODEL, "the name of ", thing, ' ', i, fault);
    };
    if (names[i].empty()) refuse(" is empty");
    if (names[i].find('\0') != std::string::npos) refuse(" holds a NUL");
    if (find_invalid_utf8(names[i]) != std::string::npos) refuse(" is not UTF-8");
  }
  std::vector<std::string_view> sorted(names.begin(), names.end());
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    fail(HMM_ERROR_MODEL, "two ", thing, "s are named ", quote(*twice));
  }
}

std::string describe(const std::vector<std::string>& names, size_t index) {
  return index < names.size() ? quote(names[index]) : concat(index);
}

}  // namespace hmm
