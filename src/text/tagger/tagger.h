// A tagger's model and a segmenter, which together tag raw text or words.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "text/segmenter/segmenter.h"
#include "text/tagger/tag_decoder.h"

namespace hmm {

// It only grows, so a warm call allocates nothing.
struct TaggerScratch {
  SegmenterScratch segmenter;
  TagDecoder decoder;
  Scratch<WordToTag> words;
  Scratch<uint32_t> token_indices;  // of each of `words`
  Scratch<int32_t> tags;
  Scratch<float> confidences;
  Scratch<float> token_confidences;
};

// Immutable. `Unit` is char for UTF-8 and char16_t for UTF-16. `confidences` may be null.
class Tagger {
 public:
  // Without a segmenter it tags only words that are already split.
  Tagger(std::shared_ptr<const TaggerModel> model, std::optional<Segmenter> segmenter);

  [[nodiscard]] const TaggerModel& model() const { return *model_; }

  // The model's tags, then any that it lacks for emoji, broken text or the user's dictionary.
  [[nodiscard]] const std::vector<std::string>& tag_names() const { return tag_names_; }

  // Segmenter::segment with tags. `out` starts empty.
  template <class Unit>
  Segmented tag(TextView<Unit> text, TextOptions options, TokenBuffer& out, float* confidences,
                TaggerScratch& scratch) const;

  // One sentence. Tagged entries of the dictionary, emoji and broken text get their tags as in
  // tag().
  template <class Unit>
  void tag_words(const Unit* text, std::span<WordToTag> words, int32_t* tags, float* confidences,
                 TaggerScratch& scratch) const;

 private:
  template <class Unit>
  size_t tag_sentence(TextView<Unit> text, const Words& words, size_t first, bool continues,
                      float* confidences, TaggerScratch& scratch) const;
  [[nodiscard]] int32_t given_tag(WholeWord word) const;

  std::shared_ptr<const TaggerModel> model_;
  std::optional<Segmenter> segmenter_;
  std::vector<std::string> tag_names_;
  std::vector<int16_t> dictionary_tags_;  // for each of the segmenter's tag names; or HMM_NO_TAG
  std::array<int16_t, HMM_TOKEN_INVALID + 1> kind_tags_ = {};  // the same for each kind of token
};

}  // namespace hmm
