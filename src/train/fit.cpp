#include "train/fit.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "emission/gaussian_layout.h"
#include "train/race.h"
#include "train/starter.h"
#include "train/state_order.h"
#include "train/trial_data.h"

namespace hmm {
namespace {

uint64_t count_positive(std::span<const double> values) {
  return static_cast<uint64_t>(std::ranges::count_if(values, [](double x) { return x > 0; }));
}

// A row of probabilities has one fewer than it has entries that may be above 0.
uint64_t count_free_parameters(const Parameters& neutral, const FitOptions& options) {
  const Shape& shape = neutral.shape;
  const auto learns = [&](hmm_parameter which) {
    return !options.is_frozen(which) && !neutral.array(which).empty();
  };
  uint64_t count = learns(HMM_START) ? count_positive(neutral.start) - 1 : 0;
  for (size_t state = 0; learns(HMM_TRANSITIONS) && state < shape.states; ++state) {
    uint64_t entries = count_positive({&neutral.transitions[state * shape.states], shape.states});
    if (learns(HMM_END) && neutral.end[state] > 0) ++entries;
    count += std::max<uint64_t>(entries, 1) - 1;
  }
  for (const hmm_parameter which : {HMM_EMISSIONS, HMM_WEIGHTS}) {
    if (learns(which)) count += count_positive(neutral.array(which)) - shape.states;
  }
  if (learns(HMM_RATES)) count += count_positive(neutral.emission.rates);
  if (learns(HMM_MEANS)) count += neutral.emission.means.size();
  if (learns(HMM_COVARIANCES)) {
    const GaussianLayout layout(shape);
    const uint64_t triangle = uint64_t{shape.features} * (shape.features + 1) / 2;
    count += layout.covariances() * (layout.has_matrices() ? triangle : layout.covariance_size());
  }
  return count;
}

bool is_fully_labelled(const Evidence& evidence) {
  if (evidence.labels == nullptr) return false;
  const int32_t* end = evidence.labels + evidence.observations.steps;
  return std::find(evidence.labels, end, HMM_MISSING) == end;
}

// Fewer for a large model, so that they fit in about 128 MB.
uint32_t default_starts(const Shape& shape) {
  constexpr size_t kMostValues = size_t{1} << 23;
  size_t values = 0;
  for (hmm_parameter which = HMM_START; which <= HMM_WEIGHTS; ++which) {
    values += array_size(shape, which);
  }
  return static_cast<uint32_t>(std::clamp<size_t>(kMostValues / values, 2, 32));
}

// More than one start is of no use where they would all be the same, or all end the same.
uint32_t count_starts(const TrainingJob& job) {
  const Specification& given = job.specification;
  const bool draws = given.lacks(HMM_EMISSIONS) || given.lacks(HMM_RATES) || given.lacks(HMM_MEANS);
  if (!draws && given.is_set(HMM_TRANSITIONS)) return 1;
  if (given.shape().components == 1 &&
      (given.shape().states == 1 || is_fully_labelled(job.evidence))) {
    return 1;
  }
  if (job.options.starts > 0) return job.options.starts;
  return draws ? default_starts(given.shape()) : 1;
}

Climb race_guesses(const TrainingJob& job, uint32_t starts) {
  const Starter starter(job);
  return race(job, starts, job.options.starts == 0,
              [&](uint32_t index) { return starter.start(index); });
}

// The winner of a race on a part of the data climbs on alone, on all of it.
Climb climb_after_trial(const TrainingJob& job, uint32_t starts, const TrialData& trial) {
  constexpr double kTrialShare = 0.1;
  TrainingJob stage = job;
  stage.evidence = trial.evidence();
  stage.options.progress = job.options.progress.part(0, kTrialShare);
  Climb winner = race_guesses(stage, starts);
  stage.evidence = job.evidence;
  stage.options.progress = job.options.progress.part(kTrialShare, 1);
  return race(stage, 1, false,
              [&](uint32_t /*index*/) { return reopen(std::move(winner.parameters()), job); });
}

Climb best_climb(const TrainingJob& job, uint64_t free_parameters) {
  const uint32_t starts = count_starts(job);
  // A part of the data could miss the few labels that tell the states apart.
  const bool partly_labelled = job.evidence.labels != nullptr && !is_fully_labelled(job.evidence);
  if (starts > 1 && job.options.starts == 0 && !partly_labelled) {
    const TrialData trial(job, std::clamp<uint64_t>(10 * free_parameters, 50000, HMM_MAX_STEPS));
    if (trial.is_useful()) return climb_after_trial(job, starts, trial);
  }
  return race_guesses(job, starts);
}

}  // namespace

Fit fit(const TrainingJob& job) {
  const uint64_t free_parameters = count_free_parameters(job.neutral->parameters(), job.options);
  Climb best = best_climb(job, free_parameters);
  FitReport& report = best.report();
  sort_components(job.specification, best.parameters());
  if (job.evidence.labels == nullptr) {
    sort_states(job.specification, best.parameters(), report.starved_states);
  }
  best.parameters().symbol_names = job.specification.given().symbol_names;
  report.free_parameters = free_parameters;
  const auto penalised = static_cast<double>(free_parameters);
  const auto steps = static_cast<double>(job.evidence.observations.steps);
  report.aic = 2 * penalised - 2 * report.log_likelihood;
  report.bic = std::log(steps) * penalised - 2 * report.log_likelihood;
  return {std::make_shared<const Model>(std::move(best.parameters())), std::move(report)};
}

}  // namespace hmm
