#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <vector>

#include "text/corpus/corpus.h"
#include "text/tagger/tagger.h"

namespace hmm {

struct TaggerEvaluation {
  hmm_evaluation counts{};
  std::vector<uint64_t> confusions;  // [gold * tags + predicted]; empty unless asked for
};

// Tags the gold words.
TaggerEvaluation evaluate_tagger(const Tagger& tagger, const Corpus& gold, bool with_confusions);

}  // namespace hmm
