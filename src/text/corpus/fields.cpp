#include "text/corpus/fields.h"

#include <unicode/uchar.h>

#include "unicode/encoding.h"

namespace hmm {
namespace {

// Removes the first run of characters that are not blanks, and what precedes it, and returns it.
std::string_view take_field(std::string_view& text) {
  size_t begin = 0;
  size_t end = 0;
  for (size_t offset = 0; offset < text.size(); end = offset) {
    if (!u_isUWhiteSpace(static_cast<UChar32>(next_char(text, offset)))) continue;
    if (end > begin) break;
    begin = offset;
  }
  const std::string_view field = text.substr(begin, end - begin);
  text.remove_prefix(end);
  return field;
}

}  // namespace

std::string_view trim_blanks(std::string_view text) {
  const std::string_view first = take_field(text);
  std::string_view last = first;
  for (auto field = take_field(text); !field.empty(); field = take_field(text)) last = field;
  return {first.data(), last.data() + last.size()};
}

std::vector<std::string_view> split_at_blanks(std::string_view text) {
  std::vector<std::string_view> fields;
  for (auto field = take_field(text); !field.empty(); field = take_field(text)) {
    fields.push_back(field);
  }
  return fields;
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
