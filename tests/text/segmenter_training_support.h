// Trains and tries segmenters through the C API, on a made-up language.
#pragma once

#include <doctest/doctest.h>
#include <hmm/hmm.h>

#include <random>
#include <string>
#include <vector>

#include "cli/library.h"

namespace hmm::test::training {

using ModelHandle = cli::Owned<hmm_model>;

struct Source {
  std::string text;
  hmm_source_format format = HMM_SOURCE_SPACED;
  uint32_t flags = 0;
};

inline cli::Owned<hmm_corpus> corpus_of(const std::vector<Source>& sources) {
  auto corpus = cli::make<hmm_corpus>(hmm_corpus_create);
  for (const auto& [text, format, flags] : sources) {
    const hmm_source_options options{sizeof options, format, flags};
    cli::call(hmm_corpus_add_memory, corpus.get(), "in.txt", text.data(), text.size(), &options);
  }
  return corpus;
}

inline ModelHandle train(const std::vector<Source>& sources, hmm_train_options options = {},
                         const hmm_model* base = nullptr) {
  options.size = sizeof options;
  return cli::make<hmm_model>(hmm_train_segmenter, corpus_of(sources).get(), base, &options);
}

inline cli::Owned<hmm_segmenter> segmenter_of(const ModelHandle& model) {
  return cli::make<hmm_segmenter>(hmm_segmenter_create, model.get(), nullptr);
}

// The words, with a space between them.
inline std::string cut(const ModelHandle& model, const std::string& text) {
  std::vector<hmm_token> tokens(text.size());
  hmm_text_result result{.size = sizeof result};
  REQUIRE(hmm_segment(segmenter_of(model).get(), text.data(), text.size(), nullptr, tokens.data(),
                      tokens.size(), nullptr, HMM_NO_TERMS, &result, nullptr, nullptr) == HMM_OK);
  std::string words;
  for (size_t i = 0; i < result.tokens; ++i) {
    words += (i > 0 ? " " : "") + text.substr(tokens[i].start, tokens[i].end - tokens[i].start);
  }
  return words;
}

inline hmm_evaluation evaluate(const ModelHandle& model, const std::string& gold) {
  hmm_evaluation counts{.size = sizeof counts};
  REQUIRE(hmm_evaluate_segmenter(segmenter_of(model).get(), corpus_of({{gold}}).get(), &counts,
                                 nullptr) == HMM_OK);
  return counts;
}

inline double f1(const ModelHandle& model, const std::string& gold) {
  const hmm_evaluation counts = evaluate(model, gold);
  return 2 * static_cast<double>(counts.correct) /
         static_cast<double>(counts.gold + counts.predicted);
}

// Words of random characters, so that only a lexicon or a memory of pairs can find them.
class Language {
 public:
  explicit Language(unsigned seed, size_t words = 150) : random_(seed) {
    constexpr size_t kCharacters = 300;
    for (size_t i = 0; i < words; ++i) {
      std::string& word = words_.emplace_back();
      for (size_t left = 2 + random_() % 2; left > 0; --left) word += han(random_() % kCharacters);
    }
  }

  // U+4E00 and on.
  static std::string han(size_t index) {
    return {'\xE4', static_cast<char>(0xB8 + index / 64), static_cast<char>(0x80 + index % 64)};
  }

  std::string sentences(size_t count) {
    constexpr size_t kWordsInSentence = 8;
    std::string text;
    for (size_t i = 1; i <= count * kWordsInSentence; ++i) {
      text += words_[random_() % words_.size()] + (i % kWordsInSentence == 0 ? " 。\n" : " ");
    }
    return text;
  }

  [[nodiscard]] std::string word_list() const {
    std::string list;
    for (const std::string& word : words_) list += word + " 10\n";
    return list;
  }

 private:
  std::mt19937 random_;
  std::vector<std::string> words_;
};

inline std::string repeated(const std::string& text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace hmm::test::training
