#include "cli/records.h"

#include <algorithm>
#include <map>

#include "base/fields.h"
#include "base/lines.h"
#include "cli/numbers.h"

namespace hmm::cli {

class Records::Reader {
 public:
  Reader(Records& records, std::string_view text, std::string_view name, char delimiter)
      : records_(&records), lines_(text, name), name_(name), delimiter_(delimiter) {}

  bool read_record() {
    do {
      if (!lines_.next(rest_)) return false;
    } while (rest_.starts_with("# ") || (lines_.number() == 1 && rest_.starts_with("sep=")));
    records_->lines_.push_back(static_cast<uint32_t>(lines_.number()));
    const bool blank = trim_blanks(rest_).empty() &&
                       (delimiter_ == ' ' || rest_.find(delimiter_) == std::string_view::npos);
    if (delimiter_ == ' ') rest_ = trim_blanks(rest_);
    while (!blank && read_cell()) {
    }
    records_->starts_.push_back(static_cast<uint32_t>(records_->cells_.size()));
    return true;
  }

 private:
  // Returns whether another follows.
  bool read_cell() {
    while (rest_.starts_with(' ') || (delimiter_ == ' ' && rest_.starts_with('\t'))) {
      rest_.remove_prefix(1);
    }
    const bool quoted = rest_.starts_with('"');
    std::string_view cell = quoted ? read_quoted() : "";
    const size_t end = delimiter_ == ' ' ? rest_.find_first_of(" \t") : rest_.find(delimiter_);
    if (!quoted) {
      cell = rest_.substr(0, end);
    } else if (const std::string_view after = trim_blanks(rest_.substr(0, end)); !after.empty()) {
      cell = records_->unquoted_.emplace_back(concat('"', cell, "\" ", after));
    }
    cell = trim_blanks(cell);
    // The mark that keeps a spreadsheet from running a cell is no part of it.
    if (cell.starts_with('\'') && looks_like_formula(cell.substr(1))) cell.remove_prefix(1);
    records_->cells_.push_back(cell);
    if (end == std::string_view::npos) return false;
    rest_.remove_prefix(end + 1);
    return true;
  }

  std::string_view read_quoted() {
    const size_t first_line = lines_.number();
    rest_.remove_prefix(1);
    std::string earlier;
    for (;;) {
      const size_t end = rest_.find('"');
      const std::string_view piece = rest_.substr(0, end);
      if (end == std::string_view::npos) {
        (earlier += piece) += '\n';
        if (lines_.next(rest_)) continue;
        fail(HMM_ERROR_DATA, name_, ", line ", first_line, ": a quote is never closed");
      }
      rest_.remove_prefix(end + 1);
      if (!rest_.starts_with('"')) {
        return earlier.empty() ? piece : records_->unquoted_.emplace_back(earlier += piece);
      }
      (earlier += piece) += '"';
      rest_.remove_prefix(1);
    }
  }

  Records* records_;
  Lines lines_;
  std::string_view name_;
  std::string_view rest_;
  char delimiter_;
};

Records::Records(std::string_view text, std::string_view name, char delimiter, size_t limit) {
  Reader reader(*this, text, name, delimiter);
  while (size() < limit && reader.read_record()) {
  }
}

Records::Width Records::usual_width() const {
  std::map<size_t, size_t> counts;
  size_t filled = 0;
  for (size_t record = 0; record < size(); ++record) {
    if ((*this)[record].empty()) continue;
    ++counts[(*this)[record].size()];
    ++filled;
  }
  Width usual;
  for (const auto& [cells, count] : counts) {
    const double share = static_cast<double>(count) / static_cast<double>(filled);
    if (share >= usual.share) usual = {cells, share};
  }
  return usual;
}

char find_delimiter(std::string_view text, std::string_view name, bool decimal_comma) {
  constexpr size_t kSampleRecords = 200;
  // In the order of how seldom each stands inside a cell.
  for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
    if (delimiter == ',' && decimal_comma) continue;
    const Records::Width width = Records(text, name, delimiter, kSampleRecords).usual_width();
    if (width.cells > 1 && width.share >= 0.5) return delimiter;
  }
  return '\t';
}

}  // namespace hmm::cli
