// Trains and evaluates taggers.
#pragma once

#include <hmm/hmm.h>

#include <span>

#include "text/corpus.h"
#include "text/tagger_context.h"
#include "text/tagger_model.h"

namespace hmm {

// `base` is null, or a context model to continue from.
TaggerModel train_tagger(const Corpus& corpus, const TaggerModel* base,
                         const TaggerTrainingOptions& options);

}  // namespace hmm
