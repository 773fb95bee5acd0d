// The context method: BMES scores from neighbouring symbols and a lexicon, learned by the
// perceptron.
#pragma once

#include <cstdint>

#include "base/progress.h"
#include "text/corpus/corpus.h"
#include "text/segmenter/weights.h"

namespace hmm {

struct ContextOptions {
  uint64_t seed = 0;
  uint32_t iterations = 0;  // 0: the default
  Progress progress;
};

// `base` is the model to continue from, or has no unigrams.
SegmenterWeights train_context_segmenter(const Corpus& corpus, const SegmenterWeights& base,
                                         const ContextOptions& options);

}  // namespace hmm
