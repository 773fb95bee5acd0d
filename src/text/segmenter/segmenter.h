// A model and a user's dictionary, which together turn text into tokens.
#pragma once

#include <hmm/hmm.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "text/segmenter/dictionary.h"
#include "text/segmenter/model.h"
#include "text/segmenter/scratch.h"

namespace hmm {

struct TextOptions {
  hmm_mode mode = HMM_MODE_WORDS;
  uint32_t flags = 0;  // HMM_TEXT_...

  [[nodiscard]] bool has(uint32_t flag) const { return (flags & flag) != 0; }
};

// The caller's memory. Calls append to it, and the counts go on past the capacities, so that they
// tell the size needed.
struct TokenBuffer {
  hmm_token* tokens = nullptr;
  size_t token_capacity = 0;
  void* terms = nullptr;
  size_t term_capacity = HMM_NO_TERMS;  // in code units
  size_t token_count = 0;
  size_t term_count = 0;

  [[nodiscard]] bool fits() const {
    return token_count <= token_capacity && term_count <= term_capacity;
  }
};

struct Segmented {
  size_t consumed = 0;   // code units
  size_t positions = 0;  // units
};

// Lies in the scratch, until the next call of words() with it.
struct Words {
  std::span<hmm_token> tokens;    // a tag indexes Segmenter::tag_names()
  std::span<const Break> breaks;  // after each token
  Segmented extent;
};

// What a text is when it is taken as one word.
struct WholeWord {
  int16_t tag = HMM_NO_TAG;        // of the dictionary's entry; it indexes Segmenter::tag_names()
  uint16_t kind = HMM_TOKEN_WORD;  // that of its steps, if they all have the same
};

// Immutable. `Unit` is char for UTF-8 and char16_t for UTF-16, and texts have at most
// HMM_MAX_TEXT_LENGTH of them.
class Segmenter {
 public:
  // `dictionary` may be null, and is not kept.
  explicit Segmenter(std::shared_ptr<const SegmenterModel> model,
                     const Dictionary* dictionary = nullptr);

  template <class Unit>
  Segmented segment(TextView<Unit> text, const TextOptions& options, TokenBuffer& out,
                    SegmenterScratch& scratch) const;

  // The best path, with the dictionary's tags. `flags` are HMM_TEXT_ ones. Any terms go to `terms`,
  // whose tokens are left alone.
  template <class Unit>
  Words words(TextView<Unit> text, SegmenterScratch& scratch, uint32_t flags = 0,
              TokenBuffer* terms = nullptr) const;

  // A text too long for a token has no tag, and is a word.
  template <class Unit>
  WholeWord look_up(TextView<Unit> word, SegmenterScratch& scratch) const;

  [[nodiscard]] const SegmenterModel& model() const { return *model_; }
  [[nodiscard]] std::span<const std::string> tag_names() const;

  // Changes whenever the tokens could, given a fingerprint of the model that does.
  [[nodiscard]] uint64_t fingerprint(uint64_t of_model, TextOptions options) const;

 private:
  std::shared_ptr<const SegmenterModel> model_;
  std::shared_ptr<const UserWords> user_;
};

}  // namespace hmm
