#include "cli/numbers.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "cli/strings.h"

namespace hmm::cli {
namespace {

std::optional<double> parse_plain(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<double> parse_plain_with_comma(std::string_view text) {
  std::array<char, 32> swapped;
  if (text.size() > swapped.size()) return std::nullopt;
  std::ranges::transform(text, swapped.begin(), [](char c) {
    if (c == '.') return ',';
    return c == ',' ? '.' : c;
  });
  return parse_plain({swapped.data(), text.size()});
}

// Full-width digits, no-break spaces and the minus sign, as their ASCII forms.
std::string plain_characters(std::string_view cell) {
  if (std::ranges::all_of(cell, is_ascii)) return std::string(cell);
  auto text = icu::UnicodeString::fromUTF8({cell.data(), static_cast<int32_t>(cell.size())});
  constexpr char16_t kWidthOffset = u'！' - u'!';
  for (int32_t at = 0; at < text.length(); ++at) {
    const char16_t c = text[at];
    if (c >= u'！' && c <= u'～') text.setCharAt(at, static_cast<char16_t>(c - kWidthOffset));
    if (c == u'−') text.setCharAt(at, u'-');
    if (u_isUWhiteSpace(c) != 0) text.setCharAt(at, u' ');
  }
  std::string plain;
  return text.toUTF8String(plain);
}

// Takes the separators out of 1,234,567. Returns false if they do not group in threes.
bool ungroup(std::string& text, char separator) {
  const size_t first = text.find(separator);
  if (first == std::string::npos) return true;
  const size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  if (first == sign || first > sign + 3 || text[sign] == '0') return false;
  if (!std::all_of(&text[sign], &text[first], is_digit)) return false;
  size_t at = first;
  for (; at < text.size() && text[at] == separator; at += 4) {
    const size_t end = std::min(text.find_first_not_of("0123456789", at + 1), text.size());
    if (end != at + 4) return false;
  }
  if (text.find(separator, at) != std::string::npos) return false;
  std::erase(text, separator);
  return true;
}

}  // namespace

bool is_missing(std::string_view cell) {
  if (cell.empty()) return true;
  return cell.size() <= 4 && !is_digit(cell.back()) &&
         is_one_of(lower_case(cell),
                   {"na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "--", "—", "–"});
}

std::optional<double> parse_number(std::string_view cell, DecimalMark mark) {
  const bool comma = mark == DecimalMark::kComma;
  if (const auto value = comma ? parse_plain_with_comma(cell) : parse_plain(cell)) return value;
  std::string text = plain_characters(cell);
  if (!ungroup(text, comma ? '.' : ',') || !ungroup(text, ' ') || !ungroup(text, '\'')) {
    return std::nullopt;
  }
  if (comma) std::ranges::replace(text, ',', '.');
  return parse_plain(text);
}

bool is_number(std::string_view cell) {
  return parse_number(cell, DecimalMark::kPoint) || parse_number(cell, DecimalMark::kComma);
}

bool is_date(std::string_view cell) {
  if (std::ranges::none_of(cell, is_digit) || is_number(cell)) return false;
  if (is_digit(cell.front()) && cell.find_first_of("-/:Q") < cell.size() - 1) return true;
  if (is_digit(cell.front()) && std::ranges::count(cell, '.') == 2) return true;
  const std::string lower = lower_case(cell);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"jan", "feb", "mar", "apr", "may", "jun", "jul",
                                              "aug", "sep", "oct", "nov", "dec", "年", "月"},
      [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

bool looks_like_formula(std::string_view cell) {
  return cell.size() > 1 && cell.find_first_of("=+-@\t\r") == 0 && !parse_plain(cell);
}

}  // namespace hmm::cli
