#include "text/tagger/spelling.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <map>
#include <vector>

namespace hmm {
namespace {

LetterClass class_of(UChar32 code_point) {
  if (u_hasBinaryProperty(code_point, UCHAR_IDEOGRAPHIC)) {
    return u_getNumericValue(code_point) == U_NO_NUMERIC_VALUE ? kOtherHan : kHanNumeral;
  }
  const uint32_t category = U_GET_GC_MASK(code_point);
  if ((category & (U_GC_LU_MASK | U_GC_LT_MASK)) != 0) return kUpperCase;
  if ((category & (U_GC_L_MASK | U_GC_M_MASK)) != 0) return kOtherLetter;
  if ((category & U_GC_N_MASK) != 0) return kDigit;
  if ((category & U_GC_PD_MASK) != 0) return kHyphen;
  return (category & U_GC_P_MASK) != 0 ? kOtherPunctuation : kOtherSign;
}

// A character whose NFKC case-folded form is not one code unit stays as it is.
char32_t fold(const UNormalizer2* normalizer, char32_t code_point) {
  if (u_isdigit(static_cast<UChar32>(code_point))) return U'0';
  const auto unit = static_cast<UChar>(code_point);
  UChar folded = 0;
  UErrorCode status = U_ZERO_ERROR;
  const int32_t length = unorm2_normalize(normalizer, &unit, 1, &folded, 1, &status);
  return U_SUCCESS(status) && length == 1 ? folded : code_point;
}

}  // namespace

LetterTable::LetterTable(std::span<const std::pair<char32_t, char32_t>> character_map) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* normalizer = unorm2_getNFKCCasefoldInstance(&status);
  if (U_FAILURE(status)) fail(HMM_ERROR_INTERNAL, "ICU has no case folding: ", u_errorName(status));
  const std::map<char32_t, char32_t> mapped(character_map.begin(), character_map.end());

  std::map<std::array<uint32_t, kBlock>, uint16_t> starts;
  AlignedVector<uint16_t> blocks;
  AlignedVector<uint32_t> entries;
  for (char32_t first = 0; first < kTabulated; first += kBlock) {
    std::array<uint32_t, kBlock> block{};
    for (uint32_t i = 0; i < kBlock; ++i) {
      const char32_t code_point = first + i;
      char32_t folded = fold(normalizer, code_point);
      if (const auto found = mapped.find(folded); found != mapped.end()) folded = found->second;
      // Folding would hide a capital, but a traditional numeral must be classed as its simple form.
      const bool is_capital = class_of(static_cast<UChar32>(code_point)) == kUpperCase;
      block[i] = (code_point ^ folded) << 8U |
                 (is_capital ? kUpperCase : class_of(static_cast<UChar32>(folded)));
    }
    const auto [start, is_new] = starts.emplace(block, static_cast<uint16_t>(entries.size()));
    if (is_new) entries.insert(entries.end(), block.begin(), block.end());
    blocks.push_back(start->second);
  }
  blocks_ = Table<uint16_t>(std::move(blocks));
  entries_ = Table<uint32_t>(std::move(entries));
}

bool LetterTable::is_sound() const {
  return blocks_.size() == kTabulated / kBlock && std::ranges::all_of(blocks_, [&](size_t start) {
           return start + kBlock <= entries_.size();
         });
}

}  // namespace hmm
