// Delimited text cut into records and cells, as RFC 4180 has it.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hmm::cli {

// The cells point into the text, and are trimmed and unquoted. Lines that start with "# " are left
// out.
class Records {
 public:
  // A delimiter of ' ' is any run of blanks. Reads at most `limit` records.
  Records(std::string_view text, std::string_view name, char delimiter, size_t limit = SIZE_MAX);

  [[nodiscard]] size_t size() const { return lines_.size(); }
  [[nodiscard]] size_t line(size_t record) const { return lines_[record]; }

  // A blank line has no cells.
  std::span<const std::string_view> operator[](size_t record) const {
    return std::span(cells_).subspan(starts_[record], starts_[record + 1] - starts_[record]);
  }

  // The commonest number of cells in a record that has any, and the share of them that have it.
  struct Width {
    size_t cells = 0;
    double share = 0;
  };
  [[nodiscard]] Width usual_width() const;

 private:
  class Reader;

  std::vector<std::string_view> cells_;
  std::vector<uint32_t> starts_{0};
  std::vector<uint32_t> lines_;
  std::deque<std::string> unquoted_;  // Cells that differ from their text.
};

// The delimiter that cuts the first records into equal numbers of cells; '\t' if none cuts them.
char find_delimiter(std::string_view text, std::string_view name, bool decimal_comma);

}  // namespace hmm::cli
