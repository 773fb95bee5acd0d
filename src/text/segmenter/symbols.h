// How characters become the symbols that a segmenter's weights are keyed by.
#pragma once

#include <cstdint>

#include "text/segmenter/weights.h"
#include "unicode/char_info.h"

namespace hmm {

// In a compiled model the classes have the first ids, in the order of their symbols.
constexpr uint16_t class_id(Symbol symbol) { return static_cast<uint16_t>(symbol - kEdgeSymbol); }
inline constexpr uint16_t kEdgeId = class_id(kEdgeSymbol);
inline constexpr uint16_t kFirstCharId = class_id(kSymbolLimit);

// The symbol of a folded character that is a step by itself. Sentence punctuation is an edge, like
// the ends of the text, so nothing on one side of it bears on the other.
constexpr Symbol symbol_of(char32_t plain, CharInfo info) {
  const bool ends_clause = std::u32string_view(U"。,!?;").find(plain) != std::u32string_view::npos;
  if (info.role() == CharRole::kMark) return kOtherSignSymbol;
  return info.role() != CharRole::kSingle || ends_clause ? kEdgeSymbol : plain;
}

// Whether a model may never join this symbol to a neighbour. A user's dictionary may.
inline bool is_always_alone(Symbol symbol) {
  if (symbol >= kEdgeSymbol) return symbol == kEdgeSymbol || symbol == kOtherSignSymbol;
  const bool joins =
      std::u32string_view(U"%‰·‧・•—…─℃°○").find(symbol) != std::u32string_view::npos;
  return !joins && !describe_char(symbol).has(CharInfo::kHan);
}

}  // namespace hmm
