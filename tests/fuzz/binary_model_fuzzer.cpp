// Binary models, with the checksum made valid.
#include "format/envelope.h"
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < kEnvelopeSize) return -1;
  Bytes bytes(data, data + size);
  seal(bytes, Content::kModel);
  const auto model = attempt_to_make<hmm_model>(hmm_model_load_memory, bytes.data(), bytes.size());
  if (model) exercise_model(model.get());
  return 0;
}
