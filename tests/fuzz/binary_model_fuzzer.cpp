// Binary models, with the checksum made valid.
#include <cstring>

#include "base/random.h"
#include "format/envelope.h"
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// Most of a text model is tables that repeat themselves, and a byte more or less spoils all that
// follows. So most changes keep the length, and fall where the bytes differ from those before.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  constexpr size_t kWindow = 16;
  Random random(seed);
  if (size <= kEnvelopeSize + kWindow || random.below(8) == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  uint8_t* window = nullptr;
  for (int tries = 0; tries < 50; ++tries) {
    window = data + kEnvelopeSize + random.below(size - kEnvelopeSize - kWindow + 1);
    if (std::memcmp(window, window - kWindow, kWindow) != 0) break;
  }
  LLVMFuzzerMutate(window, kWindow, kWindow);
  return size;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < kEnvelopeSize) return -1;
  Bytes bytes(data, data + size);
  seal(bytes, Content::kModel);
  const auto model = attempt_to_make<hmm_model>(hmm_model_load_memory, bytes.data(), bytes.size());
  if (model) exercise_model(model.get());
  return 0;
}
