#pragma once

#include <hmm/hmm.h>

#include <cstddef>
#include <cstdint>

#include "base/progress.h"

namespace hmm {

// hmm_fit_options, with its defaults filled in.
struct FitOptions {
  Progress progress;
  uint64_t seed = 0;
  double tolerance = 1e-7;
  double variance_floor = 1e-9;
  bool counting = false;  // A step that the data never takes gets exactly 0.
  double start_prior = 0;
  double transition_prior = 0;
  double emission_prior = 0;
  hmm_fit_method method = HMM_FIT_BAUM_WELCH;
  uint32_t max_iterations = 500;
  uint32_t starts = 0;  // 0 leaves it to the fit
  size_t threads = 1;
  uint32_t frozen = 0;

  [[nodiscard]] bool is_frozen(hmm_parameter which) const { return (frozen >> which & 1U) != 0; }
};

// Fails with HMM_ERROR_ARGUMENT or HMM_ERROR_LIMIT, naming the option.
FitOptions resolve_options(const hmm_fit_options& given);

}  // namespace hmm
