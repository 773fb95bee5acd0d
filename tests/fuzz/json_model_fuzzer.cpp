// JSON models.
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto model = attempt_to_make<hmm_model>(hmm_model_load_memory, data, size);
  if (!model) return 0;
  reloaded(model.get(), HMM_FORMAT_JSON);
  exercise_model(model.get());
  return 0;
}
