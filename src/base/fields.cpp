#include "base/fields.h"

#include <unicode/uchar.h>

#include "base/encoding.h"

namespace hmm {
namespace {

bool is_printable_ascii(char32_t c) { return c > ' ' && c < 0x7F; }

// Moves past the character at `offset`.
bool next_is_blank(std::string_view text, size_t& offset) {
  const char32_t c = next_char(text, offset);
  return !is_printable_ascii(c) && u_isUWhiteSpace(static_cast<UChar32>(c)) != 0;
}

// Calls visit(start, end) for each character that is not blank.
template <class Visit>
void for_each_filled(std::string_view text, const Visit& visit) {
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    if (!next_is_blank(text, offset)) visit(start, offset);
  }
}

}  // namespace

std::string_view trim_blanks(std::string_view text) {
  for (size_t end = 0; !text.empty() && next_is_blank(text, end); end = 0) text.remove_prefix(end);
  while (!text.empty()) {
    size_t start = text.size() - 1;
    while (start > 0 && U8_IS_TRAIL(text[start])) --start;
    size_t end = start;
    if (!next_is_blank(text, end) || end != text.size()) break;
    text.remove_suffix(end - start);
  }
  return text;
}

std::vector<std::string_view> split_at_blanks(std::string_view text) {
  std::vector<std::string_view> fields;
  size_t field_start = 0;
  size_t field_end = std::string_view::npos;
  for_each_filled(text, [&](size_t start, size_t end) {
    if (start != field_end) {
      field_start = start;
      fields.emplace_back();
    }
    field_end = end;
    fields.back() = text.substr(field_start, end - field_start);
  });
  return fields;
}

std::vector<std::string_view> split_characters(std::string_view text) {
  std::vector<std::string_view> characters;
  for_each_filled(text, [&](size_t start, size_t end) {
    characters.push_back(text.substr(start, end - start));
  });
  return characters;
}

std::vector<std::string_view> split_at(char separator, std::string_view text) {
  std::vector<std::string_view> fields;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

}  // namespace hmm
