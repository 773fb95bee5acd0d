#include "base/utf8.h"

#include <unicode/utf8.h>

#include <cstdint>

namespace hmm {
namespace {

// Negative for a malformed sequence.
UChar32 next_character(std::string_view text, size_t& offset) noexcept {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT(bytes, offset, text.size(), character);
  return character;
}

}  // namespace

size_t find_invalid_utf8(std::string_view text) noexcept {
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    if (next_character(text, offset) < 0) return start;
  }
  return std::string_view::npos;
}

bool copy_printable_utf8(std::string_view text, std::span<char> out) noexcept {
  size_t used = 0;
  bool whole = true;
  for (size_t offset = 0; whole && offset < text.size();) {
    const size_t start = offset;
    const bool printable = next_character(text, offset) >= ' ';
    const std::string_view piece = printable ? text.substr(start, offset - start) : "?";
    whole = used + piece.size() < out.size();
    if (whole) used += piece.copy(out.data() + used, piece.size());
  }
  out[used] = '\0';
  return whole;
}

}  // namespace hmm
