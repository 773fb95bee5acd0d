// Trains and evaluates taggers.
#pragma once

#include <hmm/hmm.h>

#include <span>

#include "text/corpus/corpus.h"
#include "text/tagger/model.h"
#include "text/tagger_training/context.h"

namespace hmm {

// `base` is null, or a context model to continue from.
TaggerModel train_tagger(const Corpus& corpus, const TaggerModel* base,
                         const TaggerTrainingOptions& options);

}  // namespace hmm
