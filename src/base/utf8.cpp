#include "base/utf8.h"

#include <cstdint>
#include <cstring>

#include "base/encoding.h"

namespace hmm {
namespace {

constexpr size_t kWord = sizeof(uint64_t);

bool is_ascii_word(const char* bytes) noexcept {
  uint64_t word = 0;
  std::memcpy(&word, bytes, kWord);
  return (word & 0x8080808080808080) == 0;
}

}  // namespace

size_t find_invalid_utf8(std::string_view text) noexcept {
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    if (text.size() - start >= kWord && is_ascii_word(&text[start])) {
      offset += kWord;
    } else if (next_char(text, offset) == kMalformed) {
      return start;
    }
  }
  return std::string_view::npos;
}

bool copy_printable_utf8(std::string_view text, std::span<char> out) noexcept {
  size_t used = 0;
  bool whole = true;
  for (size_t offset = 0; whole && offset < text.size();) {
    const size_t start = offset;
    const char32_t c = next_char(text, offset);
    const bool printable = c >= ' ' && c != kMalformed;
    const std::string_view piece = printable ? text.substr(start, offset - start) : "?";
    whole = used + piece.size() < out.size();
    if (whole) used += piece.copy(out.data() + used, piece.size());
  }
  out[used] = '\0';
  return whole;
}

}  // namespace hmm
