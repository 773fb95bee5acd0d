// The fields of a line of UTF-8 text.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace hmm {

inline bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
inline bool is_whole_number(std::string_view field) {
  return !field.empty() && std::ranges::all_of(field, is_digit);
}

// Blanks are Unicode's White_Space characters: ideographic and no-break spaces too. A malformed
// byte is no blank.
std::string_view trim_blanks(std::string_view text);
std::vector<std::string_view> split_at_blanks(std::string_view text);
std::vector<std::string_view> split_characters(std::string_view text);  // Leaves blanks out.

// Keeps empty fields.
std::vector<std::string_view> split_at(char separator, std::string_view text);

}  // namespace hmm
