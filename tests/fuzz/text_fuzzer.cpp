// Any bytes as text, in every mode.
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto segmenter = make<hmm_segmenter>(hmm_segmenter_create, nullptr, nullptr);
  static const auto tagger = make<hmm_tagger>(hmm_tagger_create, nullptr, nullptr);
  exercise_segmenter(segmenter.get(), as_text(data, size));
  exercise_tagger(tagger.get(), as_text(data, size));
  return 0;
}
