// A model of any kind, to and from the bytes of its file.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>

#include "base/bytes.h"
#include "format/stored_model.h"

namespace hmm {

// Three arrays of HMM_MAX_PARAMETERS doubles fit, where the address space allows.
inline constexpr size_t kMaxModelBytes = sizeof(size_t) > 4 ? size_t(uint64_t{1} << 33) : 1U << 30;

// Binary or JSON.
StoredModel read_model(Bytes bytes);

StoredModel open_embedded_model(hmm_model_kind kind);

Bytes write_model(const StoredModel& model, hmm_format format);

uint64_t fingerprint_of(const StoredModel& model);

}  // namespace hmm
