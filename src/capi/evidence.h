// Turns the observations that a caller passes into checked evidence.
#pragma once

#include "capi/arguments.h"
#include "model/inference.h"

namespace hmm::capi {

inline Evidence checked_evidence(const Model& model, hmm_data_type type, const void* data,
                                 const uint64_t* offsets, size_t count,
                                 const int32_t* labels = nullptr) {
  const auto all = required_offsets(offsets, count, "offsets");
  const Evidence evidence{observations_for(model, type, data, static_cast<size_t>(all.back())),
                          {all.data(), count},
                          labels};
  check_evidence(model, evidence);
  return evidence;
}

}  // namespace hmm::capi
