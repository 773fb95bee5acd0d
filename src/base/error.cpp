#include "base/error.h"

#include <array>
#include <charconv>

#include "base/utf8.h"

namespace hmm {

void append(std::string& text, double part) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), part,
                                     std::chars_format::general, 10);
  text.append(digits.data(), written.ptr);
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 80;
  std::array<char, kLongest + 1> shown{};
  const bool whole = copy_printable_utf8(text, shown);
  return concat('"', shown.data(), whole ? "\"" : "...\"");
}

}  // namespace hmm
