#include "cli/output.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <system_error>
#include <utility>

#include "base/utf8.h"
#include "cli/numbers.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

icu::UnicodeString decode(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
}

size_t display_width(std::string_view text) {
  const icu::UnicodeString characters = decode(text);
  size_t width = 0;
  for (int32_t at = 0; at < characters.length(); at = characters.moveIndex32(at, 1)) {
    const int32_t kind = u_getIntPropertyValue(characters.char32At(at), UCHAR_EAST_ASIAN_WIDTH);
    width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
  }
  return width;
}

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

}  // namespace

Output& Output::json_string(std::string_view text) {
  std::string mended;
  if (find_invalid_utf8(text) != std::string_view::npos) text = decode(text).toUTF8String(mended);
  *this << '"';
  if (std::ranges::none_of(text, [](char c) { return is_control(c) || c == '"' || c == '\\'; })) {
    return *this << text << '"';
  }
  for (const char c : text) {
    if (is_control(c)) {
      *this << (c < 16 ? "\\u000" : "\\u001") << "0123456789abcdef"[c % 16];
    } else {
      if (c == '"' || c == '\\') *this << '\\';
      *this << c;
    }
  }
  return *this << '"';
}

Output& Output::json_number(double value) {
  return std::isfinite(value) ? exact(value) : *this << "null";
}

Output& Output::json_numbers(std::span<const double> values) {
  return json_array(values, [this](double value) { json_number(value); });
}

Output& Output::json_strings(std::span<const std::string> texts) {
  return json_array(texts, [this](const std::string& text) { json_string(text); });
}

void Output::flush() {
  const size_t length = std::exchange(used_, 0);
  if (std::fwrite(buffer_.data(), 1, length, stdout) != length || std::fflush(stdout) != 0) {
    fail(HMM_ERROR_IO, "cannot write the output: ", std::generic_category().message(errno));
  }
}

void Output::make_room(size_t length) {
  flush();
  if (length > buffer_.size()) buffer_.resize(length);
}

std::string table_cell(std::string_view text, char delimiter) {
  std::string cell = looks_like_formula(text) ? concat('\'', text) : std::string(text);
  if (cell.find_first_of(concat(delimiter, "\";\r\n")) == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted += '"';
}

std::vector<std::string> table_cells(std::span<const std::string> texts, char delimiter) {
  std::vector<std::string> cells;
  cells.reserve(texts.size());
  for (const std::string& text : texts) cells.push_back(table_cell(text, delimiter));
  return cells;
}

void print_aligned(Output& out, const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  for (const auto& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      const std::string cell = printable(row[column]);
      out << (column == 0 ? concat(cell, padding) : concat("  ", padding, cell));
    }
    out << '\n';
  }
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](char c) { return is_control(c) && c != '\n'; }, ' ');
  return shown;
}

void tell(std::string_view message) { std::cerr << concat("hmm: ", printable(message), '\n'); }

}  // namespace hmm::cli
