#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace hmm {

// A symbol's place in its word. Indexes a ScoreRow.
enum Bmes : std::uint8_t { kBegin = 0, kMiddle = 1, kEnd = 2, kSingle = 3 };
inline constexpr std::size_t kBmesCount = 4;

using ScoreRow = std::array<std::int32_t, kBmesCount>;

// The largest magnitude of a bigram's or a word class's weight, and of any other.
inline constexpr int kMaxSegmenterWeight = 4095;
inline constexpr int kMaxUnigramWeight = 1 << 19;
// In symbols. Longer entries of a word list are left out of a model.
inline constexpr std::size_t kMaxLexiconWordLength = 8;

// One step of the chain: a folded code point, or one of the classes below, which lie past Unicode.
using Symbol = char32_t;
inline constexpr Symbol kEdgeSymbol =
    0x110000;  // a blank, an emoji, a clause's end; the text's ends
inline constexpr Symbol kLettersSymbol = 0x110001;    // a run with a letter in it: KX350
inline constexpr Symbol kNumberSymbol = 0x110002;     // any other run: 8.7
inline constexpr Symbol kYearSymbol = 0x110003;       // a run of exactly four digits
inline constexpr Symbol kOtherHanSymbol = 0x110004;   // a Han character that has no unigram
inline constexpr Symbol kOtherSignSymbol = 0x110005;  // anything else that has none
inline constexpr Symbol kSymbolLimit = 0x110006;

// What training gives and what a SegmenterModel is compiled from. With s the symbols between
// two edges,
//
//   score(i) = unigram(s[i-1]).next + unigram(s[i]).own + unigram(s[i+1]).previous
//            + bigram(s[i-1], s[i]).second + bigram(s[i], s[i+1]).first
//            + for each lexicon word that covers i, its class's row for i's place in it
//
// and the cut is the BMES path with the largest sum of scores and transitions. Rows matter only up
// to a constant. Every symbol of a bigram or a word has a unigram, as has each class above.
struct SegmenterWeights {
  struct Unigram {
    Symbol symbol = 0;
    ScoreRow previous{}, own{}, next{};  // the position that the row is added to
  };
  struct Bigram {
    std::array<Symbol, 2> symbols{};
    ScoreRow first{}, second{};
  };
  struct WordClass {
    ScoreRow first{}, inner{}, last{};
  };
  struct Word {
    std::u32string symbols;  // 2 to kMaxLexiconWordLength, none of them a class
    std::uint16_t word_class = 0;
  };

  // Traditional to simplified, applied once after width and case folding. Sorted by source.
  std::vector<std::pair<char32_t, char32_t>> character_map;
  std::vector<Unigram> unigrams;  // commonest first
  std::vector<Bigram> bigrams;    // sorted
  std::vector<WordClass> word_classes;
  std::vector<Word> words;  // sorted

  // [from][to]. The entries of forbidden steps, starts and ends are ignored.
  std::array<ScoreRow, kBmesCount> transitions{};
  ScoreRow start{};
  // The median score lost by flipping one gap of a right cut: the unit of a user word's preference.
  std::int32_t margin = 0;
};

}  // namespace hmm
