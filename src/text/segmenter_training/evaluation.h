#pragma once

#include <hmm/hmm.h>

#include "text/corpus/corpus.h"
#include "text/segmenter/segmenter.h"

namespace hmm {

// A word is correct if both its ends are. It is unknown if it is all Han and the model's lexicon
// lacks it: numbers, letters and punctuation are never in a lexicon.
hmm_evaluation evaluate_segmenter(const Segmenter& segmenter, const Corpus& gold);

}  // namespace hmm
