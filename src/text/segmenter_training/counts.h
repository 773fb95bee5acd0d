// The counts method: the textbook BMES hidden Markov model.
#pragma once

#include <memory>

#include "base/progress.h"
#include "model/model.h"
#include "text/corpus/corpus.h"
#include "text/segmenter/weights.h"

namespace hmm {

struct CountedSegmenter {
  std::shared_ptr<const Model> model;  // states B, M, E and S; a symbol for each character
  SegmenterWeights weights;            // its logarithms
};

CountedSegmenter count_segmenter(const Corpus& corpus, const Progress& progress);

}  // namespace hmm
