// A model of any kind, to and from the bytes of its file.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "format/stored_model.h"

namespace hmm {

// Binary or JSON. The model does not point into `bytes`.
StoredModel read_model(std::string_view bytes);
StoredModel read_model_file(const std::string& path);

StoredModel open_embedded_model(hmm_model_kind kind);

Bytes write_model(const StoredModel& model, hmm_format format);

uint64_t fingerprint_of(const StoredModel& model);

}  // namespace hmm
