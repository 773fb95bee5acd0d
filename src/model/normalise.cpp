// The checks on a model's arrays.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "base/error.h"
#include "model/parameters.h"

namespace hmm {
namespace {

// How far off 1 the sum of a row may be through rounding: half a unit in the last decimal place of
// each value, taking none to be rounded to fewer than two places.
double rounding_allowance(std::span<const double> row) {
  constexpr double kLeast = 1e-4;  // for sums of floats
  constexpr double kMost = 0.03;
  constexpr double kFloatError = 2e-7;
  double allowance = 0;
  for (const double value : row) {
    if (value == 0) continue;
    for (const double scale : {1e2, 1e3, 1e4, 1e5, 1e6}) {
      if (std::abs(value * scale - std::round(value * scale)) > kFloatError * value * scale)
        continue;
      allowance += 0.5 / scale;
      break;
    }
  }
  return std::min(allowance + kLeast, kMost);
}

// `name()` gives the subject of the message. `stop` is null, or counts as one more value of the
// row.
template <class Name>
void normalise_row(std::span<double> row, double* stop, const Name& name) {
  const double sum = std::accumulate(row.begin(), row.end(), stop != nullptr ? *stop : 0.0);
  const double error = std::abs(sum - 1);
  // The sum of a row that has been divided by its sum is this close.
  if (error <= 1e-12 + static_cast<double>(row.size()) * 0x1p-52) return;
  std::vector<double> all(row.begin(), row.end());
  if (stop != nullptr) all.push_back(*stop);
  if (error > rounding_allowance(all)) fail(HMM_ERROR_MODEL, name(), " sum to ", sum, ", not 1");
  for (double& value : row) value /= sum;
  if (stop != nullptr) *stop /= sum;
}

void check_values(const Parameters& parameters, hmm_parameter which) {
  const std::vector<double>& values = parameters.array(which);
  const size_t wanted = array_size(parameters.shape, which);
  if (values.empty()) return;
  if (values.size() != wanted) {
    fail(HMM_ERROR_MODEL, array_name(which), ": there are ", values.size(),
         " values, and this model takes ", wanted);
  }
  const bool signs_allowed = which == HMM_MEANS || which == HMM_COVARIANCES;
  const auto bad = std::ranges::find_if(
      values, [&](double value) { return !std::isfinite(value) || (value < 0 && !signs_allowed); });
  if (bad == values.end()) return;
  const Shape& shape = parameters.shape;
  const bool shared = which == HMM_COVARIANCES && shape.family == HMM_GAUSSIAN &&
                      shape.covariance == HMM_COVARIANCE_TIED;
  const size_t state =
      static_cast<size_t>(bad - values.begin()) / (shared ? 1 : wanted / shape.states);
  fail(HMM_ERROR_MODEL, array_name(which), ": ",
       shared ? "a value" : concat("a value for state ", describe(parameters.state_names, state)),
       " is ", std::isnan(*bad) ? "NaN" : concat(*bad),
       std::isfinite(*bad) ? ", which is negative" : "");
}

void normalise_rows(Parameters& parameters, hmm_parameter which) {
  const std::span<double> values = parameters.array(which);
  const size_t width = values.size() / parameters.shape.states;
  const bool with_stop = which == HMM_TRANSITIONS && !parameters.end.empty();
  for (size_t state = 0; state < parameters.shape.states && width > 0; ++state) {
    normalise_row(values.subspan(state * width, width),
                  with_stop ? &parameters.end[state] : nullptr, [&] {
                    return concat("the ", array_name(which), with_stop ? " and the end" : "",
                                  " of state ", describe(parameters.state_names, state));
                  });
  }
}

}  // namespace

void check_and_normalise(Parameters& parameters) {
  check_shape(parameters.shape);
  for (hmm_names which = HMM_STATE_NAMES; which <= HMM_FEATURE_NAMES; ++which) {
    check_names(parameters.shape, which, parameters.names(which));
  }
  for (hmm_parameter which = HMM_START; which <= HMM_WEIGHTS; ++which) {
    check_values(parameters, which);
  }
  if (!parameters.start.empty()) {
    normalise_row(parameters.start, nullptr, [] { return "the start probabilities"; });
  }
  for (const hmm_parameter which : {HMM_TRANSITIONS, HMM_EMISSIONS, HMM_WEIGHTS}) {
    normalise_rows(parameters, which);
  }
}

}  // namespace hmm
