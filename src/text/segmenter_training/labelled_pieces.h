// Corpus sentences as the segmenter sees them: runs of symbols between edges, with BMES labels.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "text/corpus/corpus.h"
#include "text/corpus/word_list.h"
#include "text/segmenter/symbol_scanner.h"
#include "text/segmenter/weights.h"

namespace hmm {

// A corpus is cut into this many consecutive parts, so that each can be held out from the rest.
inline constexpr uint8_t kCorpusParts = 10;

constexpr Bmes place_in_word(bool starts, bool ends) {
  if (starts) return ends ? kSingle : kBegin;
  return ends ? kEnd : kMiddle;
}
constexpr bool starts_word(size_t label) { return label == kBegin || label == kSingle; }
constexpr bool ends_word(size_t label) { return label == kEnd || label == kSingle; }
constexpr bool is_class(Symbol symbol) { return symbol >= kEdgeSymbol; }

struct LabelledPiece {
  std::u32string symbols;
  std::vector<Bmes> labels;
  std::vector<bool> alone;  // punctuation that the segmenter never joins to anything
  uint8_t part = 0;
  bool auxiliary = false;
};

// Refuses raw text and tag dictionaries.
void require_words(const CorpusSource& source);

// Turns text into symbols by the segmenter's own scanner, then a character map.
class SymbolReader {
 public:
  explicit SymbolReader(CharacterMap map) : map_(std::move(map)) {}

  [[nodiscard]] const CharacterMap& map() const { return map_; }
  [[nodiscard]] bool is_han(Symbol symbol) const { return scanner_.is_han(symbol); }

  // Empty if the word cannot be in a lexicon: too long, or with digits, letters or punctuation.
  [[nodiscard]] std::u32string lexicon_symbols(std::string_view word) const;

  // The pieces of all sources, the auxiliary ones last. A gold cut inside a symbol is lost, and a
  // cut is added wherever the segmenter must make one.
  [[nodiscard]] std::vector<LabelledPiece> pieces(const Corpus& corpus,
                                                  const Progress& progress) const;

 private:
  void add_pieces(const Sentence& sentence, const LabelledPiece& blank,
                  std::vector<LabelledPiece>& pieces) const;

  SymbolScanner scanner_;
  CharacterMap map_;
};

// Calls use(symbols) for each word of the piece that can be in a lexicon.
template <class Use>
void for_each_lexicon_word(const LabelledPiece& piece, const Use& use) {
  size_t first = 0;
  bool plain = true;
  for (size_t i = 0; i < piece.symbols.size(); ++i) {
    plain = plain && !is_class(piece.symbols[i]);
    if (!ends_word(piece.labels[i])) continue;
    const size_t length = i + 1 - first;
    if (plain && length > 1 && length <= kMaxLexiconWordLength) {
      use(std::u32string_view(piece.symbols).substr(first, length));
    }
    first = i + 1;
    plain = true;
  }
}

}  // namespace hmm
