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
  // Searches for one byte are the quick ones, and a window keeps the one in vain short.
  constexpr size_t kWindow = 256;
  size_t length = 0;
  for (size_t found = kWindow; found == kWindow; length += found) {
    std::string_view window = rest_.substr(length, kWindow);
    window = window.substr(0, window.find('\n'));
    found = std::min(window.find('\r'), window.size());
  }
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
