// Code points in UTF-8 (char) and UTF-16 (char16_t), by ICU's macros.
#pragma once

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hmm {

template <class Unit>
using TextView = std::basic_string_view<Unit>;

// What malformed UTF-8 decodes to: a surrogate, as a lone one in UTF-16 decodes to itself.
inline constexpr char32_t kMalformed = 0xD800;
inline constexpr size_t kMaxUnitsPerChar = 4;

// Reads the code point at `offset`, which is before the end, and moves past it.
inline char32_t next_char(TextView<char> text, size_t& offset) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  UChar32 c = 0;
  U8_NEXT(bytes, offset, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions)
  return c < 0 ? kMalformed : static_cast<char32_t>(c);
}

inline char32_t next_char(TextView<char16_t> text, size_t& offset) {
  UChar32 c = 0;
  U16_NEXT(text, offset, text.size(), c);
  return static_cast<char32_t>(c);
}

inline void append_char(char32_t c, char* text, size_t& length) {
  auto* bytes = reinterpret_cast<uint8_t*>(text);
  U8_APPEND_UNSAFE(bytes, length, c);
}

inline void append_char(char32_t c, char16_t* text, size_t& length) {
  U16_APPEND_UNSAFE(text, length, c);
}

template <class Unit>
size_t count_chars(TextView<Unit> text) {
  size_t count = 0;
  for (size_t offset = 0; offset < text.size(); ++count) next_char(text, offset);
  return count;
}

// Drops the start of a character whose rest is still to come.
inline TextView<char> whole_chars(TextView<char> text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  auto length = static_cast<ptrdiff_t>(text.size());  // The macro lets it go below 0.
  U8_TRUNCATE_IF_INCOMPLETE(bytes, 0, length);
  return text.substr(0, static_cast<size_t>(length));
}

inline TextView<char16_t> whole_chars(TextView<char16_t> text) {
  return !text.empty() && U16_IS_LEAD(text.back()) ? text.substr(0, text.size() - 1) : text;
}

}  // namespace hmm
