// Text as symbols, without a model: what training sees is what the segmenter will see.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/segmenter/weights.h"
#include "unicode/char_table.h"

namespace hmm {

struct ScannedSymbol {
  Symbol symbol = 0;  // before the character map, and the fallback for a symbol with no unigram
  uint32_t begin = 0;
  uint32_t end = 0;
  bool alone = false;  // always a word by itself
};

class SymbolScanner {
 public:
  // Takes some tens of milliseconds.
  SymbolScanner();

  [[nodiscard]] std::vector<ScannedSymbol> scan(std::string_view utf8) const;
  [[nodiscard]] bool is_han(Symbol symbol) const {
    return symbol < kCodePointLimit && chars_[symbol].has(CharInfo::kHan);
  }

 private:
  CharTable chars_;
};

}  // namespace hmm
