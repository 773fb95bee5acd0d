#include "cli/strings.h"

#include <array>
#include <charconv>

namespace hmm::cli {
namespace {

template <class... Style>
std::string number_text(double value, Style... style) {
  std::array<char, 400> digits;  // The largest double has 309 digits.
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value, style...).ptr};
}

}  // namespace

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
