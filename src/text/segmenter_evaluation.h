#pragma once

#include <hmm/hmm.h>

#include "text/corpus.h"
#include "text/segmenter.h"

namespace hmm {

// A word is correct if both its ends are. It is unknown if the model's lexicon lacks it.
hmm_evaluation evaluate_segmenter(const Segmenter& segmenter, const Corpus& gold);

}  // namespace hmm
