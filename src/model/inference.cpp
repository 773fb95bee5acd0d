#include "model/inference.h"

#include <algorithm>
#include <span>

#include "base/checked.h"
#include "base/log_math.h"
#include "emission/emission.h"
#include "model/model_scores.h"
#include "trellis/forward.h"
#include "trellis/posteriors.h"
#include "trellis/viterbi.h"

namespace hmm {
namespace {

// No sum of scores below this can overflow.
constexpr double kHighestScore = 1e100;

std::string place(const Evidence& evidence, size_t sequence, size_t step) {
  const bool alone = evidence.batch.count == 1 && evidence.first_sequence == 0;
  return concat(alone ? "" : concat("sequence ", evidence.first_sequence + sequence, ", "), "step ",
                step, " (counting from 0)");
}

[[noreturn]] void refuse(const Evidence& evidence, size_t flat_step, const std::string& reason) {
  const Batch& batch = evidence.batch;
  const uint64_t* after = std::upper_bound(batch.offsets, batch.offsets + batch.count, flat_step);
  const auto sequence = static_cast<size_t>(after - batch.offsets) - 1;
  fail(HMM_ERROR_DATA, place(evidence, sequence, flat_step - batch.first(sequence)), ": ", reason);
}

std::optional<BadObservation> check_scores(const Observations& scores) {
  return scores.visit([&](const auto* values) -> std::optional<BadObservation> {
    const std::span all(values, scores.steps * scores.width);
    const auto bad = std::ranges::find_if_not(all, [](double log) { return log <= kHighestScore; });
    if (bad == all.end()) return std::nullopt;
    const auto index = static_cast<size_t>(bad - all.begin());
    const auto log = static_cast<double>(*bad);
    return BadObservation{index / scores.width,
                          concat("the score of state ", index % scores.width, " is ",
                                 std::isnan(log) ? "NaN; a missing step is a row of zeros"
                                                 : concat(log, ", which is no log-probability"))};
  });
}

ModelScores scores_of(const Model& model, const Evidence& evidence, TrellisScratch& scratch) {
  return {model, evidence.observations, evidence.labels, scratch};
}

}  // namespace

Observations observations_for(const Model& model, hmm_data_type type, const void* data,
                              size_t steps) {
  if (type < HMM_INT32 || type > HMM_SCORES_FLOAT64) {
    fail(HMM_ERROR_ARGUMENT, type, " is not a data type");
  }
  if (data == nullptr && steps > 0) fail(HMM_ERROR_ARGUMENT, "data is NULL");
  Observations observations{type, data, steps};
  observations.width = observations.are_scores() ? model.states() : model.shape().features;
  checked_product(steps, observations.width, observations.value_size());
  return observations;
}

void check_evidence(const Model& model, const Evidence& evidence) {
  for (size_t i = 0; i < evidence.batch.count; ++i) {
    check_limit(evidence.batch.length(i), +HMM_MAX_STEPS, "steps in one sequence");
  }
  const Span span = span_of(evidence.batch);
  const Observations data = evidence.observations.slice(span.first, span.steps);
  if (!data.are_scores() && model.emission() == nullptr) {
    fail(HMM_ERROR_ARGUMENT, "this model has no emissions of its own: give it score rows");
  }
  if (const auto bad = data.are_scores() ? check_scores(data) : model.emission()->check(data)) {
    refuse(evidence, span.first + bad->step, bad->reason);
  }
  for (size_t t = span.first; evidence.labels != nullptr && t < span.first + span.steps; ++t) {
    const int32_t label = evidence.labels[t];
    if (label >= HMM_MISSING && std::cmp_less(label, model.states())) continue;
    refuse(
        evidence, t,
        concat("the label ", label, " is out of range: the states are 0 to ", model.states() - 1));
  }
}

void forward(const Model& model, const Evidence& evidence, double* log_likelihoods,
             TrellisScratch& scratch) {
  const ModelScores scores = scores_of(model, evidence, scratch);
  forward(scores.job(), evidence.batch, log_likelihoods);
}

void viterbi(const Model& model, const Evidence& evidence, int32_t* paths,
             double* log_probabilities, TrellisScratch& scratch) {
  const ModelScores scores = scores_of(model, evidence, scratch);
  viterbi(scores.job(), evidence.batch, paths, log_probabilities);
}

void posteriors(const Model& model, const Evidence& evidence, PosteriorSink& sink,
                const ChainCounts* counts, double* log_likelihoods, TrellisScratch& scratch) {
  const ModelScores scores = scores_of(model, evidence, scratch);
  posteriors(scores.job(), evidence.batch, sink, counts, log_likelihoods);
}

void require_possible(const Model& model, const Evidence& evidence, const double* log_probabilities,
                      TrellisScratch& scratch) {
  const Batch& batch = evidence.batch;
  const auto sequence = static_cast<size_t>(
      std::find(log_probabilities, log_probabilities + batch.count, kLogZero) - log_probabilities);
  if (sequence == batch.count) return;
  const ModelScores scores = scores_of(model, evidence, scratch);
  const Span span = span_of(batch.part(sequence, sequence + 1));
  const DeadEnd end = find_dead_end(scores.job(), span, model.chain().log_start());
  fail(HMM_ERROR_IMPOSSIBLE, place(evidence, sequence, end.step),
       " is impossible: ", scores.explain(end.cause, span.first + end.step));
}

}  // namespace hmm
