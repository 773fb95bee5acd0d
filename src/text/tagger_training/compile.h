// Adds up the weights of features into the rows of a model, so that tagging need not.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>

#include "text/tagger_training/features.h"
#include "train/perceptron.h"

namespace hmm {

struct LearnedFeatures {
  std::unordered_map<uint64_t, uint32_t> rows;  // of `weights`, by feature
  ChainWeights weights;
  std::map<uint64_t, Neighbour> contexts;  // those met in training
  std::map<uint64_t, uint64_t> pair_symbol_counts;
};

TaggerTables compile_tagger(const TaggerData& data, const WordProfiler& profiler,
                            LearnedFeatures learned);

}  // namespace hmm
