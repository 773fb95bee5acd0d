// Checks on UTF-8 text, by ICU's decoder.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace hmm {

// The offset of the first malformed byte, or npos.
size_t find_invalid_utf8(std::string_view text) noexcept;

// Copies whole characters and a closing NUL, with '?' for each control or malformed character.
// Returns whether all of the text fitted.
bool copy_printable_utf8(std::string_view text, std::span<char> out) noexcept;

}  // namespace hmm
