#include "unicode/char_info.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <string>

#include "unicode/folding.h"

namespace hmm {
namespace {

bool has_property(char32_t c, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(c), property) != 0;
}

bool in_category(char32_t c, uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0;
}

UScriptCode script_of(char32_t c) {
  UErrorCode status = U_ZERO_ERROR;
  return uscript_getScript(static_cast<UChar32>(c), &status);
}

// Planes 2 and 3 are set aside for Han, so characters newer than ICU count too.
bool is_han(char32_t c) {
  return (c >= 0x20000 && c < 0x40000) ||
         (script_of(c) == USCRIPT_HAN && !in_category(c, U_GC_S_MASK));
}

bool is_line_end(char32_t c) {
  return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

// The soft hyphen, the two joiners and the word joiner stand inside words.
bool is_mark(char32_t c) {
  return in_category(c, U_GC_M_MASK) || has_property(c, UCHAR_GRAPHEME_EXTEND) || c == 0xAD ||
         c == 0x200D || c == 0x2060;
}

// Signs before the arrows, such as the copyright sign, are plain text unless a selector follows.
bool is_pictograph(char32_t c) {
  return c >= 0x2190 && has_property(c, UCHAR_EXTENDED_PICTOGRAPHIC) &&
         (has_property(c, UCHAR_EMOJI) || c >= 0x1F300);
}

// Letters of scripts without blanks, circled numbers, squared abbreviations, private characters.
bool is_unit_alone(char32_t c, const std::u32string& folded) {
  const UScriptCode script = script_of(c);
  if (in_category(c, U_GC_L_MASK)) {
    return script == USCRIPT_HIRAGANA || script == USCRIPT_BOPOMOFO || script == USCRIPT_YI ||
           has_property(c, UCHAR_IDEOGRAPHIC);
  }
  const auto is_alphanumeric = [](char32_t part) {
    return in_category(part, U_GC_L_MASK | U_GC_ND_MASK);
  };
  return in_category(c, U_GC_NL_MASK | U_GC_NO_MASK | U_GC_CO_MASK) ||
         (in_category(c, U_GC_SO_MASK) && !has_property(c, UCHAR_EMOJI) &&
          std::ranges::any_of(folded, is_alphanumeric) && folded.front() != U'°');
}

CharInfo classify_visible(char32_t c, const std::u32string& folded) {
  constexpr char32_t kLongVowel = U'ー';
  const char32_t plain = folded.size() == 1 ? folded[0] : c;
  if (has_property(c, UCHAR_REGIONAL_INDICATOR)) {
    return CharInfo::make(CharRole::kRegional, HMM_TOKEN_EMOJI);
  }
  if (has_property(c, UCHAR_EMOJI_MODIFIER)) {
    return CharInfo::make(CharRole::kSkinTone, HMM_TOKEN_EMOJI);
  }
  if (is_pictograph(c)) return CharInfo::make(CharRole::kPictograph, HMM_TOKEN_EMOJI);
  if (is_han(plain))
    return {CharInfo::make(CharRole::kSingle, HMM_TOKEN_WORD).bits | CharInfo::kHan};
  if (is_unit_alone(c, folded)) return CharInfo::make(CharRole::kSingle, HMM_TOKEN_WORD);
  if (in_category(c, U_GC_ND_MASK)) return CharInfo::make(CharRole::kDigit, HMM_TOKEN_NUMBER);
  if (in_category(c, U_GC_L_MASK)) {
    const bool katakana = script_of(c) == USCRIPT_KATAKANA || plain == kLongVowel;
    return CharInfo::make(katakana ? CharRole::kKatakana : CharRole::kLetter, HMM_TOKEN_LETTERS);
  }
  CharInfo info = CharInfo::make(CharRole::kSingle, HMM_TOKEN_PUNCTUATION);
  if (has_property(c, UCHAR_EMOJI)) info.bits |= CharInfo::kEmojiBase;
  return info;
}

CharInfo classify(char32_t c, const std::u32string& folded) {
  if (is_line_end(c)) return CharInfo::make(CharRole::kLineEnd, HMM_TOKEN_BLANK);
  if (is_mark(c)) {
    return CharInfo::make(CharRole::kMark,
                          folded.empty() ? HMM_TOKEN_BLANK : HMM_TOKEN_PUNCTUATION);
  }
  if (folded.empty() || in_category(c, U_GC_Z_MASK | U_GC_CC_MASK | U_GC_CF_MASK)) {
    return CharInfo::make(CharRole::kBlank, HMM_TOKEN_BLANK);
  }
  return classify_visible(c, folded);
}

}  // namespace

CharInfo describe_char(char32_t code_point) {
  if (code_point == 0 || in_category(code_point, U_GC_CS_MASK)) {
    return CharInfo::make(CharRole::kInvalid, HMM_TOKEN_INVALID);
  }
  // Most of Unicode is empty, and needs none of the look-ups.
  if (code_point >= 0x40000 && code_point >> 12 != 0xE0) {
    const bool is_private = in_category(code_point, U_GC_CO_MASK);
    return CharInfo::make(CharRole::kSingle, is_private ? HMM_TOKEN_WORD : HMM_TOKEN_PUNCTUATION);
  }
  const std::u32string folded = fold_char(code_point);
  CharInfo info = classify(code_point, folded);
  const bool composes = joins_previous_when_folded(code_point);
  const bool folds_simply = folded.size() == 1 && folded[0] == fold_case_and_width(code_point);
  if (composes || !folds_simply) info.bits |= CharInfo::kFolds | CharInfo::kNeedsIcu;
  if (fold_case_and_width(code_point) != code_point) info.bits |= CharInfo::kFolds;
  if (info.role() == CharRole::kSingle && code_point >= 0x800 && code_point <= 0xFFFF) {
    info.bits |= CharInfo::kWideSingle;
  }
  return info;
}

}  // namespace hmm
