// The fields of a line of UTF-8 text.
#pragma once

#include <string_view>
#include <vector>

namespace hmm {

// Blanks are Unicode's White_Space characters: ideographic and no-break spaces too. A malformed
// byte is no blank.
std::string_view trim_blanks(std::string_view text);
std::vector<std::string_view> split_at_blanks(std::string_view text);
std::vector<std::string_view> split_characters(std::string_view text);  // Leaves blanks out.

// Keeps empty fields.
std::vector<std::string_view> split_at(char separator, std::string_view text);

}  // namespace hmm
