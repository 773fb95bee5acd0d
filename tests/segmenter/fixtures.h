// Random models and texts, and the segmenter's C API in a form that is easy to assert on.
#pragma once

#include <hmm/hmm.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "text/segmenter/model.h"

namespace hmm::test {

// Small weights over a few characters, so that words overlap and paths tie often.
SegmenterWeights random_weights(uint64_t seed, int largest_weight);

// Compiled once from random_weights.
const hmm_model* random_model();

// Drawn from the random models' characters and from every kind of step.
std::string random_text(Random& random, size_t pieces, bool with_bad_bytes = false);

// Only the random models' Han characters: it has no safe break.
std::string random_han(Random& random, size_t length);

size_t below(Random& random, size_t limit);
std::string repeat(std::string_view text, size_t times);
std::u16string to_utf16(std::string_view utf8);
std::string to_utf8(std::u16string_view utf16);

// Offsets are in the text's own units; the strings are UTF-8 in either case.
struct Token {
  size_t start, end, position, span;
  int kind;
  std::string text, term;

  bool operator==(const Token&) const = default;
};
using Tokens = std::vector<Token>;

class TestSegmenter {
 public:
  // A null model is the embedded one.
  explicit TestSegmenter(const hmm_model* model = nullptr, std::string_view dictionary = "");

  [[nodiscard]] const hmm_segmenter* get() const { return handle_.get(); }

  [[nodiscard]] Tokens tokens(std::string_view text, hmm_mode mode = HMM_MODE_WORDS,
                              uint32_t flags = 0) const;
  [[nodiscard]] Tokens tokens(std::u16string_view text, hmm_mode mode = HMM_MODE_WORDS,
                              uint32_t flags = 0) const;

  // In chunks of 1 to `longest_chunk` code units.
  template <class Unit>
  Tokens stream(std::basic_string_view<Unit> text, hmm_mode mode, Random& random,
                size_t longest_chunk) const;

  // The tokens' texts, or their terms, joined by '|'.
  [[nodiscard]] std::string cut(std::string_view text, hmm_mode mode = HMM_MODE_WORDS,
                                uint32_t flags = 0) const;
  [[nodiscard]] std::string terms(std::string_view text, hmm_mode mode = HMM_MODE_WORDS,
                                  uint32_t flags = 0) const;

  [[nodiscard]] bool has_word(std::string_view text, std::string_view word) const;
  [[nodiscard]] uint64_t fingerprint(hmm_mode mode, uint32_t flags = 0) const;

 private:
  std::shared_ptr<hmm_segmenter> handle_;
};

// Whether the query's terms stand in the index at the same distances from each other.
bool phrase_matches(const Tokens& index, const Tokens& query);

}  // namespace hmm::test
