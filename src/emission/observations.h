#pragma once

#include <hmm/hmm.h>

#include <cstddef>
#include <cstdint>

namespace hmm {

// A view of the caller's data: `steps` rows of `width` values of one type.
struct Observations {
  hmm_data_type type = HMM_INT32;
  const void* data = nullptr;
  size_t steps = 0;
  size_t width = 1;  // the model's features, or its states for score rows

  [[nodiscard]] bool are_scores() const {
    return type == HMM_SCORES_FLOAT32 || type == HMM_SCORES_FLOAT64;
  }

  [[nodiscard]] size_t value_size() const {
    return type == HMM_FLOAT64 || type == HMM_SCORES_FLOAT64 ? sizeof(double) : sizeof(float);
  }

  [[nodiscard]] Observations slice(size_t first, size_t count) const {
    return {type, static_cast<const char*>(data) + first * width * value_size(), count, width};
  }

  // Calls `use` with the data as const int32_t*, const float* or const double*.
  template <class Use>
  decltype(auto) visit(Use&& use) const {
    if (type == HMM_INT32) return use(static_cast<const int32_t*>(data));
    if (value_size() == sizeof(float)) return use(static_cast<const float*>(data));
    return use(static_cast<const double*>(data));
  }
};

}  // namespace hmm
