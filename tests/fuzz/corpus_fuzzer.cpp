// Corpora and word lists; the first byte chooses the format, and what is trained on them.
#include "base/hash.h"
#include "fuzz/fuzzing.h"
#include "text/corpus/word_list.h"

using namespace hmm;
using namespace hmm::fuzz;

namespace {

// Training parses these; here they meet many more inputs.
void parse_lists(hmm_source_format format, std::string_view text) {
  const TextFile file = read_text_file(text, "input");
  try {
    if (format == HMM_SOURCE_WORD_LIST) read_word_list(file);
    if (format == HMM_SOURCE_CHARACTER_MAP) read_character_maps({&file, 1});
  } catch (const Error& error) {
    require(error.status() == HMM_ERROR_DATA);
  }
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return -1;
  const unsigned choice = data[0];
  const std::string_view text = as_text(data + 1, size - 1);
  const hmm_source_options source{.size = sizeof source,
                                  .format = static_cast<hmm_source_format>(choice % 8),
                                  .flags = choice / 32 % 4};
  const auto corpus = make<hmm_corpus>(hmm_corpus_create);
  if (!attempt(hmm_corpus_add_memory, corpus.get(), "input", text.data(), text.size(), &source))
    return 0;
  parse_lists(source.format, text);
  static const auto default_segmenter = make<hmm_segmenter>(hmm_segmenter_create, nullptr, nullptr);
  hmm_evaluation scores{.size = sizeof scores};
  if (attempt(hmm_evaluate_segmenter, default_segmenter.get(), corpus.get(), &scores)) {
    require(scores.correct <= scores.gold && scores.correct <= scores.predicted);
  }

  // Training takes as long as thousands of parses, as a model describes each code point.
  const bool segmenter = choice / 16 % 2 == 0;
  if (hash_bytes(text) % (segmenter ? 256 : 32) != 0) return 0;
  constexpr std::string_view kSentence = "我们/r 喜欢/v 北京/n\n";
  cli::call(hmm_corpus_add_memory, corpus.get(), nullptr, kSentence.data(), kSentence.size(),
            nullptr);
  const hmm_train_options options{.size = sizeof options,
                                  .method = static_cast<hmm_train_method>(choice / 8 % 2),
                                  .iterations = 1};
  const auto model = attempt_to_make<hmm_model>(segmenter ? hmm_train_segmenter : hmm_train_tagger,
                                                corpus.get(), nullptr, &options);
  if (model) exercise_model(reloaded(model.get(), HMM_FORMAT_BINARY).get());
  return 0;
}
