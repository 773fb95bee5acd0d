// The handles of dictionaries and segmenters.
#pragma once

#include <cstdint>

#include "capi/handles.h"
#include "text/segmenter/dictionary.h"
#include "text/segmenter/segmenter.h"

struct hmm_dictionary : hmm::Dictionary {};

struct hmm_segmenter {
  hmm::Segmenter segmenter;
  uint64_t model_fingerprint;
};

namespace hmm::capi {

// A null `model` is the embedded one; `dictionary` may be null.
hmm_segmenter make_segmenter(const hmm_model* model, const hmm_dictionary* dictionary);

}  // namespace hmm::capi
