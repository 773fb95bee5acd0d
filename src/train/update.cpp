#include "train/update.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "train/update_numeric.h"

namespace hmm {
namespace {

// EM drives unused probabilities towards underflow, where they would forbid their step for good
// and send inference down its slow path.
constexpr double kLeastProbability = 1e-80;

// Shares `mass` among the entries of `row` that are not 0, as count(i) + prior does. Those with no
// weight get `unseen`.
template <class Count>
void estimate_row(std::span<double> row, double prior, double mass, double unseen,
                  const Count& count) {
  double total = 0;
  for (size_t i = 0; i < row.size(); ++i) total += row[i] > 0 ? count(i) + prior : 0;
  if (total < kLeastWeight) return;
  for (size_t i = 0; i < row.size(); ++i) {
    if (row[i] == 0) continue;
    const double weight = count(i) + prior;
    row[i] = weight > 0 ? std::max(weight / total * mass, kLeastProbability) : unseen;
  }
}

// Where states are hidden, a count of 0 is an underflow or an unused path, and no evidence that the
// step cannot happen.
double unseen_step(const FitOptions& options) { return options.counting ? 0 : kLeastProbability; }

// A state's stop probability and its transitions sum to 1, so frozen transitions fix it too.
void update_transitions(Parameters& parameters, const Statistics& statistics,
                        const FitOptions& options) {
  const size_t states = parameters.shape.states;
  const bool learns_end = !parameters.end.empty() && !options.is_frozen(HMM_END);
  std::vector<double> row;
  for (size_t from = 0; from < states; ++from) {
    double* transitions = &parameters.transitions[from * states];
    const double* counts = &statistics.transitions[from * states];
    row.assign(transitions, transitions + states);
    if (learns_end) row.push_back(parameters.end[from]);
    const double mass = parameters.end.empty() || learns_end ? 1 : 1 - parameters.end[from];
    estimate_row(row, options.transition_prior, mass, unseen_step(options),
                 [&](size_t to) { return to < states ? counts[to] : statistics.end[from]; });
    std::copy_n(row.begin(), states, transitions);
    if (learns_end) parameters.end[from] = row.back();
  }
}

// `counts` has a row `stride` long for each outcome, with a value for each state.
void update_outcomes(std::vector<double>& probabilities, size_t states,
                     std::span<const double> counts, size_t stride, double prior) {
  const size_t outcomes = probabilities.size() / states;
  for (size_t state = 0; state < states; ++state) {
    estimate_row(std::span(probabilities).subspan(state * outcomes, outcomes), prior, 1, 0,
                 [&](size_t outcome) { return counts[outcome * stride + state]; });
  }
}

double weighted_logs(std::span<const double> probabilities, double prior) {
  if (prior == 0) return 0;
  double sum = 0;
  for (const double probability : probabilities) sum += probability > 0 ? std::log(probability) : 0;
  return prior * sum;
}

}  // namespace

Update update_parameters(const Parameters& current, const Statistics& statistics,
                         const FitOptions& options, const DataProfile& profile) {
  Update next{current};
  Parameters& parameters = next.parameters;
  const Shape& shape = current.shape;
  if (!options.is_frozen(HMM_START)) {
    estimate_row(parameters.start, options.start_prior, 1, unseen_step(options),
                 [&](size_t state) { return statistics.start[state]; });
  }
  if (!options.is_frozen(HMM_TRANSITIONS)) update_transitions(parameters, statistics, options);
  if (shape.family == HMM_CATEGORICAL && !options.is_frozen(HMM_EMISSIONS)) {
    update_outcomes(parameters.emission.probabilities, shape.states, statistics.symbols,
                    row_stride(shape.states), options.emission_prior);
  }
  if (shape.family == HMM_GAUSSIAN_MIXTURE && !options.is_frozen(HMM_WEIGHTS)) {
    update_outcomes(parameters.emission.weights, shape.states, statistics.components, shape.states,
                    options.emission_prior / shape.components);
  }
  if (statistics.moments.columns > 0) {
    next.spike_gain =
        update_numeric(shape, statistics.moments, options, profile, parameters.emission);
  }
  return next;
}

double log_prior(const Parameters& parameters, const FitOptions& options,
                 const DataProfile& profile) {
  const EmissionParameters& emission = parameters.emission;
  return weighted_logs(parameters.start, options.start_prior) +
         weighted_logs(parameters.transitions, options.transition_prior) +
         weighted_logs(parameters.end, options.transition_prior) +
         weighted_logs(emission.probabilities, options.emission_prior) +
         weighted_logs(emission.weights, options.emission_prior / parameters.shape.components) +
         numeric_log_prior(parameters.shape, emission, options, profile);
}

}  // namespace hmm
