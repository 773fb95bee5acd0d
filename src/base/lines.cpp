#include "base/lines.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/utf8.h"

namespace hmm {

Lines::Lines(std::string_view text, std::string_view name) : rest_(text), name_(name) {
  // NUL is valid UTF-8, but in a file of lines it means UTF-16 or no text at all.
  const size_t bad = std::min(find_invalid_utf8(text), text.find('\0'));
  if (bad == std::string_view::npos) return;
  rest_ = text.substr(0, bad + 1);
  for (std::string_view line; next(line);) {
  }
  refuse("not UTF-8 text; save it as UTF-8, or give the hmm program --encoding ",
         "(such as GB18030, Big5 or UTF-16)");
}

bool Lines::next(std::string_view& line) {
  if (rest_.empty()) return false;
  const auto* end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
  const auto length = static_cast<size_t>(end - rest_.begin());
  line = without_bom(rest_.substr(0, length));
  rest_.remove_prefix(length);
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  ++number_;
  return true;
}

void check_start_of_lines(std::string_view start, std::string_view name) {
  const Lines checked(whole_chars(start), name);
}

}  // namespace hmm
