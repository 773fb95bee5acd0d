#include "text/segmenter/symbol_scanner.h"

#include <algorithm>

#include "text/segmenter/scanner.h"
#include "text/segmenter/symbols.h"

namespace hmm {

SymbolScanner::SymbolScanner()
    : chars_({}, [](char32_t plain, CharInfo info) {
        const Symbol symbol = symbol_of(plain, info);
        return symbol >= kEdgeSymbol ? class_id(symbol) : kFirstCharId;
      }) {}

std::vector<ScannedSymbol> SymbolScanner::scan(std::string_view utf8) const {
  check_limit(utf8.size(), +HMM_MAX_TEXT_LENGTH, "bytes in a sentence");
  std::vector<ScannedSymbol> symbols;
  std::vector<Step> steps(std::min(utf8.size(), kMaxScanLength) + kStepPadding);
  for (size_t offset = 0; offset < utf8.size(); offset = symbols.back().end) {
    const size_t count = scan_steps({&chars_}, utf8, offset, kMaxScanLength, steps.data()).steps;
    for (size_t i = 0; i < count; ++i) {
      const CharInfo info = steps[i].info;
      size_t at = steps[i].offset;
      const Symbol symbol = info.id() < kFirstCharId ? kEdgeSymbol + info.id()
                                                     : plain_char(next_char(utf8, at), info);
      const bool alone = !info.has(CharInfo::kHan) && is_always_alone(symbol);
      symbols.push_back({symbol, steps[i].offset, steps[i + 1].offset, alone});
    }
  }
  return symbols;
}

}  // namespace hmm
