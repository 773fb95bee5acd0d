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
  StepScratch room;
  const Steps steps = room.reserve(std::min(utf8.size(), kMaxScanLength));
  for (size_t offset = 0; offset < utf8.size(); offset = symbols.back().end) {
    const size_t count = scan_steps({.chars = &chars_, .offset = offset}, utf8, steps).steps;
    for (size_t i = 0; i < count; ++i) {
      const CharInfo info = steps.infos[i];
      size_t at = steps.offsets[i];
      const Symbol symbol = info.id() < kFirstCharId ? kEdgeSymbol + info.id()
                                                     : plain_char(next_char(utf8, at), info);
      const bool alone = !info.has(CharInfo::kHan) && is_always_alone(symbol);
      symbols.push_back({symbol, steps.offsets[i], steps.offsets[i + 1], alone});
    }
  }
  return symbols;
}

}  // namespace hmm
