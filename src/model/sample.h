// Drawing a sequence from a model.
#pragma once

#include <cstddef>
#include <cstdint>

#include "model/model.h"

namespace hmm {

// Returns the steps drawn: `capacity`, or fewer if the chain stops. `states` or `data` may be null,
// which does not change the other.
size_t sample(const Model& model, uint64_t seed, size_t capacity, int32_t* states,
              hmm_data_type type, void* data);

}  // namespace hmm
