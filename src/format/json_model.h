// The JSON form of a general model, which people can read and write. See docs/json-models.md.
#pragma once

#include <string>
#include <string_view>

#include "format/stored_model.h"

namespace hmm {

// Fails with HMM_ERROR_FORMAT for text that is not such a model, naming the line or the key, and
// with HMM_ERROR_MODEL for numbers that make no model, naming the row.
StoredModel read_json_model(std::string_view text);

// Writes `general`, which is not null, with the name and the notice. Reading the result gives the
// same model, bit for bit.
std::string write_json_model(const StoredModel& model);

}  // namespace hmm
