// A segmenter's weights, compiled for speed. The tables are used in place from the model's bytes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/table.h"
#include "kernels/bmes_viterbi.h"
#include "lexicon/trie.h"
#include "text/segmenter/weights.h"
#include "unicode/char_table.h"

namespace hmm {

// What the symbol at step i adds to steps i - 1 to i + 2.
using SymbolScores = std::array<ScorePair, 4>;

// Everything that two adjacent symbols at steps i and i + 1 bring, in one cache line: their bigram
// and, if they are a word, its class, summed; and the way to the longer words that they begin.
struct PairSlot {
  // Each weight is stored with this added; SymbolScores take it off again.
  static constexpr int32_t kBias = 0x8000;
  static constexpr uint64_t kHalves = 0x0000FFFF0000FFFF;

  [[nodiscard]] ScorePair first() const { return weights & kHalves; }
  [[nodiscard]] ScorePair second() const { return (weights >> 16) & kHalves; }
  [[nodiscard]] ScorePair after() const { return score_pair(cut_after, 0); }

  uint64_t weights = score_pair(kBias, kBias) * 0x10001;
  uint16_t cut_after = kBias;
  uint16_t second_id = kNoSymbol;
  TrieLink link{};
};

// A row for each first symbol would be too full to pack, so pairs are dealt out evenly. There are
// at least as many rows as ids, so a row and a second symbol still tell the first.
constexpr uint32_t pair_row(uint32_t first_id, uint32_t second_id, uint32_t row_mask) {
  return (first_id + second_id * 0x3779B1) & row_mask;
}

struct PairIndex {
  // It holds the pair if it names the second symbol.
  [[nodiscard]] uint32_t slot(uint32_t first_id, uint32_t second_id) const {
    return bases[pair_row(first_id, second_id, row_mask)] + second_id;
  }

  const PairSlot* slots = nullptr;
  const uint32_t* bases = nullptr;
  uint32_t row_mask = 0;
};

// What a lexicon word of three or more symbols adds to its steps, and to the one after it.
struct WordScores {
  ScorePair first, second, middle, last, after;
};

class SegmenterModel {
 public:
  [[nodiscard]] hmm_train_method method() const {
    return has_context ? HMM_TRAIN_CONTEXT : HMM_TRAIN_COUNTS;
  }

  // Whether the lexicon holds this word.
  [[nodiscard]] bool has_word(std::string_view utf8) const;
  [[nodiscard]] bool has_word(const CharInfo* steps, size_t count) const;  // of two or more

  [[nodiscard]] PairIndex pair_index() const {
    return {pairs.data(), pair_bases.data(), static_cast<uint32_t>(pair_bases.size() - 1)};
  }

  // The slot of two symbols, or a free one.
  [[nodiscard]] PairSlot pair(uint16_t first_id, uint16_t second_id) const {
    const PairSlot& slot = pairs[pair_index().slot(first_id, second_id)];
    return slot.second_id == second_id ? slot : PairSlot{};
  }

  // Checks every index, so that no text can lead outside a table.
  void validate() const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & chain & margin & has_context & transitions & start & chars & symbol_scores;
    archive & pair_bases & pairs & nodes & word_scores & symbols & pair_classes;
    if constexpr (Archive::is_loading::value) {
      if (!archive.trusted()) validate();
    }
  }

  // Set in `symbols` where a certain cut on either side is part of the symbol's scores.
  static constexpr uint32_t kAloneFlag = 1U << 31;

  BmesChain chain;
  int32_t margin = 0;
  bool has_context = false;  // whether pairs or words have any weight; counting gives them none
  CharTable chars;
  Table<SymbolScores> symbol_scores;  // by id
  Table<uint32_t> pair_bases;         // by pair_row; add the second symbol's id
  Table<PairSlot> pairs;
  Table<TrieNode> nodes;          // from each word's third symbol on; a value indexes word_scores
  Table<WordScores> word_scores;  // zeros, then each class

  // Read only to get the weights back.
  Table<uint32_t> symbols;       // by id
  Table<uint16_t> pair_classes;  // of the two-symbol words, in the order of their slots
  std::array<std::array<int32_t, kBmesCount>, kBmesCount> transitions{};
  std::array<int32_t, kBmesCount> start{};
};

SegmenterModel compile_segmenter(const SegmenterWeights& weights);

// Weights that cut every text as the model does, and compile to the same tables.
SegmenterWeights expand_segmenter(const SegmenterModel& model);

}  // namespace hmm
