// Corpora and word lists; the first byte chooses the format, and what is trained on them.
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return -1;
  const unsigned choice = data[0];
  const std::string_view text = as_text(data + 1, size - 1);
  const hmm_source_options source{.size = sizeof source,
                                  .format = static_cast<hmm_source_format>(choice % 8)};
  const auto corpus = make<hmm_corpus>(hmm_corpus_create);
  if (!attempt(hmm_corpus_add_memory, corpus.get(), "input", text.data(), text.size(), &source))
    return 0;
  constexpr std::string_view kSentence = "我们/r 喜欢/v 北京/n\n";
  cli::call(hmm_corpus_add_memory, corpus.get(), nullptr, kSentence.data(), kSentence.size(),
            nullptr);

  const hmm_train_options options{.size = sizeof options,
                                  .method = static_cast<hmm_train_method>(choice / 8 % 2),
                                  .iterations = 1};
  const auto model =
      attempt_to_make<hmm_model>(choice / 16 % 2 == 0 ? hmm_train_segmenter : hmm_train_tagger,
                                 corpus.get(), nullptr, &options);
  if (model) exercise_model(model.get());
  return 0;
}
