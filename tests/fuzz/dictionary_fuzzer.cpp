// User dictionaries, each used on its own text.
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text = as_text(data, size);
  const auto dictionary =
      attempt_to_make<hmm_dictionary>(hmm_dictionary_load_memory, text.data(), size);
  if (!dictionary) return 0;
  const auto segmenter =
      attempt_to_make<hmm_segmenter>(hmm_segmenter_create, nullptr, dictionary.get());
  if (!segmenter) return 0;  // Some lines show as bad only under a model's character table.
  std::string joined(text);
  std::erase_if(joined, [](char c) { return c == '\n' || c == '\t'; });
  exercise_segmenter(segmenter.get(), joined);
  exercise_tagger(make<hmm_tagger>(hmm_tagger_create, nullptr, segmenter.get()).get(), joined);
  return 0;
}
