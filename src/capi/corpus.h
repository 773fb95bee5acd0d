#pragma once

#include <hmm/hmm.h>

#include "text/corpus/corpus.h"

struct hmm_corpus : hmm::Corpus {};
