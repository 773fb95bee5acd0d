#include "train/specification.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "emission/gaussian_layout.h"

namespace hmm {
namespace {

constexpr std::array<hmm_parameter, 5> kEmissionArrays = {HMM_EMISSIONS, HMM_RATES, HMM_MEANS,
                                                          HMM_COVARIANCES, HMM_WEIGHTS};

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void scale_to(std::span<double> values, double total) {
  const double sum = sum_of(values);
  for (double& value : values) value = value / sum * total;
}

std::vector<double> neutral_emission_array(const Shape& shape, hmm_parameter which) {
  std::vector<double> values(array_size(shape, which), which == HMM_RATES ? 1 : 0);
  if (which == HMM_EMISSIONS || which == HMM_WEIGHTS) {
    std::ranges::fill(values, 1.0 / (which == HMM_WEIGHTS ? shape.components : shape.symbols));
  } else if (which == HMM_COVARIANCES) {
    const GaussianLayout layout(shape);
    for (size_t column = 0; column < layout.covariances(); ++column) {
      for (size_t i = 0; i < shape.features; ++i) values[layout.variance_at(column, i)] = 1;
    }
  }
  return values;
}

}  // namespace

Specification::Specification(Parameters parameters) : given_(std::move(parameters)) {
  check_shape(shape());
}

void Specification::set(hmm_parameter which, std::span<const double> values) {
  if (which < HMM_START || which > HMM_ALLOWED_END) {
    fail(HMM_ERROR_ARGUMENT, "the parameter ", which, " is not known");
  }
  const size_t size = array_size(shape(), which);
  if (!values.empty() && values.size() != size) {
    if (size == 0) fail(HMM_ERROR_ARGUMENT, "this family of model has no ", array_name(which));
    fail(HMM_ERROR_ARGUMENT, array_name(which), " needs ", size, " values, not ", values.size());
  }
  if (which < HMM_ALLOWED_START) {
    given_.array(which).assign(values.begin(), values.end());
    return;
  }
  for (const double value : values) {
    if (value != 0 && value != 1) {
      fail(HMM_ERROR_ARGUMENT, array_name(which), " must hold only 0 and 1, not ", value);
    }
  }
  masks_.at(which - HMM_ALLOWED_START).assign(values.begin(), values.end());
}

void Specification::set_names(hmm_names which, std::vector<std::string> names) {
  std::vector<std::string>& kept = given_.names(which);
  if (!names.empty()) check_names(shape(), which, names);
  kept = std::move(names);
}

bool Specification::lacks(hmm_parameter which) const {
  return !is_set(which) && array_size(shape(), which) > 0;
}

bool Specification::lacks_emissions() const {
  return std::ranges::any_of(kEmissionArrays, [&](hmm_parameter which) { return lacks(which); });
}

const std::vector<double>& Specification::mask_of(hmm_parameter which) const {
  return masks_.at(which);
}

bool Specification::allows(hmm_parameter which, size_t index) const {
  return mask_of(which).empty() || mask_of(which)[index] != 0;
}

void Specification::check_mask_kept(hmm_parameter which, const char* consequence) const {
  const std::vector<double>& values = given_.array(which);
  const size_t each = values.size() / shape().states;
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i] > 0 && !allows(which, i)) {
      fail(HMM_ERROR_MODEL, array_name(which), ": state ", describe(given_.state_names, i / each),
           " has ", values[i], " for a step that is not allowed", consequence);
    }
  }
}

std::shared_ptr<const Model> Specification::finish() const {
  for (const hmm_parameter which : {HMM_START, HMM_TRANSITIONS, HMM_END})
    check_mask_kept(which, "");
  if (!mask_of(HMM_END).empty() && !is_set(HMM_END)) {
    fail(HMM_ERROR_MODEL, "the allowed ends are set, but the stop probabilities are not");
  }
  Parameters parameters = given_;
  if (!is_set(HMM_START)) complete_start(parameters.start);
  return std::make_shared<const Model>(std::move(parameters));
}

void Specification::check_frozen(const FitOptions& options) const {
  for (const hmm_parameter which : {HMM_START, HMM_TRANSITIONS, HMM_END}) {
    if (options.is_frozen(which)) check_mask_kept(which, ", and is frozen");
  }
  const bool asks_for_end = !mask_of(HMM_END).empty();
  for (hmm_parameter which = HMM_TRANSITIONS; which <= HMM_WEIGHTS; ++which) {
    const bool frozen =
        options.is_frozen(which) || (which == HMM_END && options.is_frozen(HMM_TRANSITIONS));
    if (frozen && lacks(which) && (which != HMM_END || asks_for_end)) {
      fail(HMM_ERROR_ARGUMENT, array_name(which), " cannot be frozen without being set");
    }
  }
}

void Specification::complete_start(std::vector<double>& start) const {
  bool changed = start.empty();
  start.resize(shape().states, 1);
  for (size_t state = 0; state < start.size(); ++state) {
    if (start[state] == 0 || allows(HMM_START, state)) continue;
    start[state] = 0;
    changed = true;
  }
  if (sum_of(start) == 0) fail(HMM_ERROR_MODEL, "no state is allowed to start");
  if (changed) scale_to(start, 1);
}

void Specification::complete_row(size_t state, ChainGuess guess, Parameters& parameters) const {
  const size_t states = shape().states;
  const auto row = std::span(parameters.transitions).subspan(state * states, states);
  if (!is_set(HMM_TRANSITIONS)) {
    std::ranges::fill(row, (1 - guess.stickiness) / static_cast<double>(states));
    row[state] += guess.stickiness;
  }
  bool changed = !is_set(HMM_TRANSITIONS);
  for (size_t to = 0; to < states; ++to) {
    if (row[to] == 0 || allows(HMM_TRANSITIONS, state * states + to)) continue;
    row[to] = 0;
    changed = true;
  }
  double stop = 0;
  if (!parameters.end.empty()) {
    if (allows(HMM_END, state)) stop = is_set(HMM_END) ? parameters.end[state] : guess.stop;
    if (stop > 0 && sum_of(row) == 0) stop = 1;
    changed = changed || stop != parameters.end[state];
    parameters.end[state] = stop;
  }
  if (sum_of(row) > 0) {
    if (changed) scale_to(row, 1 - stop);
  } else if (stop == 0) {
    fail(HMM_ERROR_MODEL, "state ", describe(given_.state_names, state),
         " is allowed neither a transition nor a stop");
  }
}

Parameters Specification::completed(ChainGuess guess) const {
  Parameters parameters = given_;
  check_and_normalise(parameters);
  const size_t states = shape().states;
  complete_start(parameters.start);
  parameters.transitions.resize(states * states);
  if (!mask_of(HMM_END).empty()) parameters.end.resize(states);
  for (size_t state = 0; state < states; ++state) complete_row(state, guess, parameters);
  for (const hmm_parameter which : kEmissionArrays) {
    if (lacks(which)) parameters.array(which) = neutral_emission_array(shape(), which);
  }
  return parameters;
}

}  // namespace hmm
