// NFKC case folding: by ICU, or by arithmetic for the characters that allow it.
#pragma once

#include <string>
#include <string_view>

#include "base/aligned.h"

namespace hmm {

inline constexpr char32_t kFirstFullWidth = U'！';
inline constexpr char32_t kLastFullWidth = U'～';

// The whole of the folding for a character without CharInfo::kNeedsIcu.
constexpr char32_t fold_case_and_width(char32_t c) {
  if (c >= kFirstFullWidth && c <= kLastFullWidth) c -= kFirstFullWidth - U'!';
  if (c == 0x3000) return U' ';
  return c >= U'A' && c <= U'Z' ? c + (U'a' - U'A') : c;
}

// The result lies in `room`.
std::u16string_view fold_text(std::u16string_view text, Scratch<char16_t>& room);

std::u32string fold_char(char32_t code_point);

// Whether it may compose with the character before it, or change places with it.
bool joins_previous_when_folded(char32_t code_point);

}  // namespace hmm
