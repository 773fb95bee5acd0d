#include "model/model_scores.h"

#include <algorithm>

#include "base/error.h"
#include "base/log_math.h"
#include "emission/emission.h"
#include "trellis/score_rows.h"

namespace hmm {

ModelScores::ModelScores(const Model& model, const Observations& observations,
                         const int32_t* labels, TrellisScratch& scratch)
    : model_(model), observations_(observations), labels_(labels), scratch_(scratch) {}

void ModelScores::write_logs(size_t first, size_t steps, double* rows, double* memo) const {
  if (steps == 0) return;
  const Observations block = observations_.slice(first, steps);
  const size_t states = model_.states();
  if (block.type == HMM_SCORES_FLOAT32) {
    pad_rows(static_cast<const float*>(block.data), states, steps, states, rows);
  } else if (block.type == HMM_SCORES_FLOAT64) {
    pad_rows(static_cast<const double*>(block.data), states, steps, states, rows);
  } else {
    const Emission& emission = *model_.emission();
    emission.score(block, rows, memo, scratch_.source.reserve(emission.scratch_size()));
  }
  for (size_t t = 0; labels_ != nullptr && t < steps; ++t) {
    const int32_t label = labels_[first + t];
    if (label == HMM_MISSING) continue;
    double* row = rows + t * row_stride(states);
    const double kept = row[label];
    std::fill_n(row, states, kLogZero);
    row[label] = kept;
  }
}

size_t ModelScores::memo_width() const {
  return observations_.are_scores() ? 0 : model_.emission()->memo_width();
}

std::optional<SymbolRows> ModelScores::table() const {
  if (observations_.are_scores() || labels_ != nullptr) return std::nullopt;
  return model_.emission()->look_up(observations_);
}

std::string ModelScores::explain(DeadEnd::Cause cause, size_t step) const {
  if (cause == DeadEnd::Cause::kNoPathStops) return "no path can stop there";
  const Parameters& parameters = model_.parameters();
  std::string seen = "the observation";
  if (model_.shape().family == HMM_CATEGORICAL && !observations_.are_scores()) {
    const int32_t symbol = static_cast<const int32_t*>(observations_.data)[step];
    if (symbol != HMM_MISSING) seen = "the symbol " + describe(parameters.symbol_names, symbol);
  }
  const bool unemitted = cause == DeadEnd::Cause::kNoStateEmits;
  if (labels_ != nullptr && labels_[step] != HMM_MISSING) {
    const std::string label = "its label, state " + describe(parameters.state_names, labels_[step]);
    return unemitted ? concat(label, ", never emits ", seen) : "no path leads to " + label;
  }
  return (unemitted ? "no state emits " : "no path leads to a state that emits ") + seen;
}

}  // namespace hmm
