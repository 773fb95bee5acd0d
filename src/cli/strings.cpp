#include "cli/strings.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>
#include <charconv>
#include <cstdint>

namespace hmm::cli {
namespace {

// Calls visit(start, end) for each character that is not blank.
template <class Visit>
void for_each_filled(std::string_view text, const Visit& visit) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    UChar32 character = 0;
    U8_NEXT(bytes, offset, text.size(), character);
    const bool printable_ascii = character > ' ' && character < 0x7F;
    if (printable_ascii || u_isUWhiteSpace(character) == 0) visit(start, offset);
  }
}

template <class... Style>
std::string number_text(double value, Style... style) {
  std::array<char, 400> digits;  // The largest double has 309 digits.
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value, style...).ptr};
}

}  // namespace

std::string_view trim(std::string_view text) {
  if (text.empty() ||
      (text.front() > ' ' && text.back() > ' ' && text.front() < 0x7F && text.back() < 0x7F)) {
    return text;
  }
  size_t first = text.size();
  size_t last = text.size();
  for_each_filled(text, [&](size_t start, size_t end) {
    first = std::min(first, start);
    last = end;
  });
  return text.substr(first, last - first);
}

std::vector<std::string_view> split_at_blanks(std::string_view text) {
  std::vector<std::string_view> words;
  size_t word_start = 0;
  size_t word_end = std::string_view::npos;
  for_each_filled(text, [&](size_t start, size_t end) {
    if (start != word_end) {
      word_start = start;
      words.emplace_back();
    }
    word_end = end;
    words.back() = text.substr(word_start, end - word_start);
  });
  return words;
}

std::vector<std::string_view> split_characters(std::string_view text) {
  std::vector<std::string_view> characters;
  for_each_filled(text, [&](size_t start, size_t end) {
    characters.push_back(text.substr(start, end - start));
  });
  return characters;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string fixed(double value, int decimals) {
  return number_text(value, std::chars_format::fixed, decimals);
}

std::string significant(double value, int digits) {
  return number_text(value, std::chars_format::general, digits);
}

std::string exact(double value) { return number_text(value); }

}  // namespace hmm::cli
