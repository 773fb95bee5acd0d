// The context method: scores learned by the perceptron, compiled into a model's tables.
#pragma once

#include <cstdint>
#include <span>

#include "base/progress.h"
#include "text/tagger_training/data.h"
#include "train/perceptron.h"

namespace hmm {

struct TaggerTrainingOptions {
  hmm_train_method method = HMM_TRAIN_CONTEXT;
  uint32_t iterations = 0;  // 0: the method's default
  uint64_t seed = 0;
  Progress progress;

  [[nodiscard]] TaggerTrainingOptions part(double from, double to) const {
    return {method, iterations, seed, progress.part(from, to)};
  }
};

// The margin that training asks for, in the units of a model's rows.
inline constexpr float kTagMarginUnits = 24;

// Trains on the tagged sentences outside one fold, which may be WordProfiler::kNoFold.
// `units_per_nat` is left to the caller.
TaggerTables learn_context_tables(const TaggerData& data, std::span<const uint32_t> folds,
                                  uint32_t left_out, const TaggerTrainingOptions& options);

// Goes on from a context model. Its rows are the features, so the model keeps its form.
TaggerTables adapt_context_tables(const TaggerModel& base, const TaggerData& data,
                                  const TaggerTrainingOptions& options);

// Runs the perceptron with progress. Weights are in the units of rows, and `updates_per_margin`
// sets the size of an update.
ChainWeights learn_tag_weights(size_t tags, std::vector<TrainingSequence> sequences,
                               ChainWeights initial, float updates_per_margin,
                               const TaggerTrainingOptions& options);

Table<int16_t> quantise_steps(std::span<const float> steps);

}  // namespace hmm
