// The features of the context method.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "text/tagger_training/data.h"

namespace hmm {

// Features go by their keys.
using Features = std::vector<uint64_t>;

// What a word is to its neighbours. It is the same for all words of one context.
struct Neighbour {
  uint64_t word_class = kEdgeContext;
  uint64_t pair_symbol = kEdgeContext;  // its class, unless it is one of the commonest words
  Features features = {kEdgeContext};
};

// What is known of a word, given the sentences of some folds.
struct WordProfile {
  bool is_known = false;
  Features own;
  uint64_t context = kEdgeContext;
  Neighbour neighbour;
};

// A word's features include the tags that it was seen with. If those counted the word itself,
// training would trust them blindly and never meet an unknown word. So the sentences lie in folds,
// and a sentence's words are profiled from the other folds.
class WordProfiler {
 public:
  static constexpr uint32_t kFolds = 10;
  static constexpr uint32_t kNoFold = kFolds;

  // `folds` has an entry for each sentence.
  WordProfiler(const TaggerData& data, std::span<const NumberedSentence* const> sentences,
               std::span<const uint32_t> folds);

  [[nodiscard]] WordProfile profile(uint32_t type, uint32_t left_out) const;
  [[nodiscard]] uint32_t hint(const Spelling& word, uint32_t left_out) const;
  [[nodiscard]] HintTable hint_table() const;

  // Appends the features that a clue stands for.
  void add_clue(const Clue& clue, uint32_t hint, bool is_known, Features& features) const;

 private:
  struct TagCount {
    uint32_t tag;
    uint32_t count;
  };
  // Commonest first.
  [[nodiscard]] std::vector<TagCount> tally(uint64_t key, uint32_t left_out) const;

  const TaggerData& data_;
  // By WordForm::key(), and by WordForm::letters for all cases together: (tag, fold) to count.
  std::unordered_map<uint64_t, std::map<std::pair<uint32_t, uint32_t>, uint32_t>> seen_;
  std::vector<uint32_t> ranks_;  // of the common words, commonest first; UINT32_MAX for the rest
};

// A known word has this feature for its commonest tag.
constexpr uint64_t usual_tag_feature(size_t tag) { return key_of(0x300, tag); }

// A feature of a context or of a pair has a weight for the earlier word and one for the later.
enum Side : uint8_t { kEarlier, kLater };

constexpr uint64_t for_side(uint64_t feature, Side side) { return key_of(feature, side); }

inline std::array<uint64_t, 2> pair_features(const Neighbour& earlier, const Neighbour& later) {
  return {key_of(0, earlier.pair_symbol, later.pair_symbol),
          key_of(1, earlier.word_class, later.word_class)};
}

// Contiguous runs, so that a word of one document is unknown to the others. A sentence that occurs
// again, even cut differently, stays in its first fold.
std::vector<uint32_t> assign_folds(std::span<const NumberedSentence> sentences);

}  // namespace hmm
