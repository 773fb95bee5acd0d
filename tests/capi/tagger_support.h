// The tagger's C API in a form that is short to test with.
#pragma once

#include <doctest/doctest.h>
#include <hmm/hmm.h>

#include <memory>
#include <string>
#include <vector>

#include "base/fields.h"
#include "base/random.h"

namespace hmm::test::tagging {

using ModelHandle = std::shared_ptr<hmm_model>;
using TaggerHandle = std::shared_ptr<hmm_tagger>;
using CorpusHandle = std::shared_ptr<hmm_corpus>;

template <class Function, class... Arguments>
void must(Function function, Arguments... arguments) {
  hmm_error error{};
  const hmm_status status = function(arguments..., &error);
  REQUIRE_MESSAGE(status == HMM_OK, std::string(error.message));
}

struct Source {
  std::string text;
  hmm_source_format format = HMM_SOURCE_SENTENCES;
  uint32_t flags = 0;
};

inline CorpusHandle corpus_of(const std::vector<Source>& sources) {
  hmm_corpus* corpus = nullptr;
  must(hmm_corpus_create, &corpus);
  CorpusHandle handle(corpus, hmm_corpus_free);
  for (const Source& source : sources) {
    const hmm_source_options options{sizeof options, source.format, source.flags};
    must(hmm_corpus_add_memory, corpus, "file", source.text.data(), source.text.size(), &options);
  }
  return handle;
}

inline ModelHandle train(const std::vector<Source>& sources, hmm_train_method method,
                         const hmm_model* base = nullptr, uint64_t seed = 0) {
  const hmm_train_options options{.size = sizeof options, .seed = seed, .method = method};
  hmm_model* model = nullptr;
  must(hmm_train_tagger, corpus_of(sources).get(), base, &options, &model);
  return {model, hmm_model_free};
}

inline TaggerHandle tagger_of(const hmm_model* model, const std::string& user_words = "") {
  hmm_segmenter* segmenter = nullptr;
  if (!user_words.empty()) {
    hmm_dictionary* dictionary = nullptr;
    must(hmm_dictionary_load_memory, user_words.data(), user_words.size(), &dictionary);
    must(hmm_segmenter_create, nullptr, dictionary, &segmenter);
    hmm_dictionary_free(dictionary);
  }
  hmm_tagger* tagger = nullptr;
  must(hmm_tagger_create, model, segmenter, &tagger);
  hmm_segmenter_free(segmenter);
  return {tagger, hmm_tagger_free};
}

struct WordBatch {
  explicit WordBatch(std::string_view spaced) {
    for (const std::string_view word : split_at_blanks(spaced))
      offsets.push_back((text += word).size());
  }
  [[nodiscard]] size_t size() const { return offsets.size() - 1; }

  std::string text;
  std::vector<uint64_t> offsets = {0};
};

// The tags of spaced words, with spaces between them.
inline std::string tags_of(const TaggerHandle& tagger, std::string_view spaced,
                           std::vector<float>* confidences = nullptr) {
  const WordBatch words(spaced);
  std::vector<int32_t> tags(words.size());
  if (confidences != nullptr) confidences->resize(words.size());
  must(hmm_tag_words, tagger.get(), HMM_UTF8, words.text.data(), words.offsets.data(), words.size(),
       nullptr, 0, tags.data(), confidences != nullptr ? confidences->data() : nullptr, nullptr);
  std::string names;
  for (const int32_t tag : tags)
    (names += names.empty() ? "" : " ") += hmm_tagger_tag_name(tagger.get(), tag);
  return names;
}

inline hmm_evaluation evaluate(const ModelHandle& model, const std::string& gold) {
  hmm_evaluation counts{.size = sizeof counts};
  must(hmm_evaluate_tagger, tagger_of(model.get()).get(), corpus_of({{gold}}).get(), &counts,
       nullptr);
  return counts;
}

inline double accuracy(const ModelHandle& model, const std::string& gold) {
  const hmm_evaluation counts = evaluate(model, gold);
  return static_cast<double>(counts.correct) / static_cast<double>(counts.gold);
}

// Sentences of a small grammar. "run", "walk" and "fish" are nouns and verbs, and invented words
// show their tags by their suffixes and capitals.
inline std::string sample_sentences(uint64_t seed, size_t count, bool with_tags = true) {
  Random random(seed);
  std::string text;
  const auto add = [&](const char* tag, const std::vector<std::string>& words) {
    text += words[random.below(words.size())] + (with_tags ? std::string("/") + tag : "") + " ";
  };
  const auto invent = [&](char first) {
    std::string stem(1, static_cast<char>(first + random.below(26)));
    for (int i = 0; i < 3; ++i) stem += static_cast<char>('a' + random.below(26));
    return stem;
  };
  const auto add_phrase = [&] {
    if (random.below(4) == 0) return add("PROPN", {"Anna", invent('A')});
    add("DET", {"the", "a"});
    if (random.below(3) == 0) add("ADJ", {"big", "old", invent('a') + "ous"});
    add("NOUN", {"dog", "cat", "run", "walk", "fish", invent('a') + "ness"});
  };
  for (size_t i = 0; i < count; ++i) {
    add_phrase();
    add("AUX", {"will", "may"});
    add("VERB", {"see", "run", "walk", "fish", invent('a') + "ize"});
    if (random.below(2) == 0) add_phrase();
    add("PUNCT", {"."});
    text += '\n';
  }
  return text;
}

}  // namespace hmm::test::tagging
