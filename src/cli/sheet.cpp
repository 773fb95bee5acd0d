#include "cli/sheet.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/fields.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

using Cells = std::span<const std::string_view>;

constexpr size_t kMostTitles = 50;

size_t count_filled(Cells cells) {
  return static_cast<size_t>(std::ranges::count_if(cells, [](auto cell) { return !cell.empty(); }));
}

ColumnKind kind_of(std::string_view cell) {
  if (is_missing(cell)) return ColumnKind::kEmpty;
  if (is_number(cell)) return ColumnKind::kNumbers;
  return is_date(cell) ? ColumnKind::kDates : ColumnKind::kText;
}

bool is_numeric(ColumnKind kind) {
  return kind == ColumnKind::kNumbers || kind == ColumnKind::kDates;
}

bool names_any(Cells cells, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return !is_number(name) && std::ranges::any_of(cells, [&](auto cell) {
      return lower_case(cell) == lower_case(trim_blanks(name));
    });
  });
}

// "0,1,2" or ",0,1": what pandas writes above columns without names.
bool counts_from_zero(Cells cells) {
  if (cells.size() < 2) return false;
  if (cells[0].empty()) cells = cells.subspan(1);
  size_t expected = 0;
  return std::ranges::all_of(cells, [&](auto cell) { return cell == std::to_string(expected++); });
}

}  // namespace

Sheet::Sheet(std::string_view text, const DataOptions& options, const IsSymbol& is_symbol)
    : name_(input_name(options.path)),
      delimiter_(find_delimiter(text, name_, options.decimal == DecimalMark::kComma)),
      records_(text, name_, delimiter_) {
  size_t end = records_.size();
  while (end > 0 && count_filled(records_[end - 1]) == 0) --end;
  if (end == 0) refuse("it holds no data");
  classify_columns(records_.usual_width().cells);

  size_t first = find_header(options, is_symbol);
  while (first < end && records_[first].empty()) ++first;
  if (first >= end) refuse("it holds a header, but no rows");
  for (size_t record = first; record < end; ++record) {
    check_width(record);
    if (count_filled(records_[record]) > 0) filled_rows_.push_back(static_cast<uint32_t>(rows()));
    rows_.push_back(static_cast<uint32_t>(record));
  }
  check_for_totals();
}

void Sheet::classify_columns(size_t width) {
  constexpr size_t kSampleRecords = 1000;
  std::vector<std::array<size_t, 4>> votes(width);
  for (size_t record = 0; record < records_.size(); ++record) {
    const Cells cells = records_[record];
    for (size_t column = 0; column < std::min(width, cells.size()); ++column) {
      // Past the sample, only a column that has shown next to nothing is still looked at.
      auto& vote = votes[column];
      if (record >= kSampleRecords && vote[1] + vote[2] + vote[3] > 100) continue;
      ++vote[static_cast<size_t>(kind_of(cells[column]))];
    }
  }
  for (auto& vote : votes) {
    vote[static_cast<size_t>(ColumnKind::kEmpty)] = 0;
    kinds_.push_back(static_cast<ColumnKind>(std::ranges::max_element(vote) - vote.begin()));
  }
}

// Text that stands alone above the table.
bool Sheet::is_title(size_t record) const {
  const Cells cells = records_[record];
  if (count_filled(cells) == 0) return true;
  if (columns() == 1 || is_number(cells[0])) return false;
  return (count_filled(cells) == 1 && !cells[0].empty() && !is_data(record)) ||
         cells.size() + 1 < columns();
}

// Whether a cell fits a column of numbers or dates.
bool Sheet::is_data(size_t record) const {
  const Cells cells = records_[record];
  if (cells.size() != columns()) return !cells.empty() && is_number(cells[0]);
  bool all_missing = count_filled(cells) > 0;
  for (size_t column = 0; column < columns(); ++column) {
    const ColumnKind kind = kind_of(cells[column]);
    if (kind == kinds_[column] && is_numeric(kind)) return true;
    all_missing = all_missing && kind == ColumnKind::kEmpty;
  }
  return all_missing;
}

// Such as "(years),(mm)" or "-,kg" under the header.
bool Sheet::is_units(size_t record) const {
  const Cells cells = records_[record];
  const auto marks_a_unit = [](std::string_view cell) {
    return is_one_of(cell, {"-", "$", "€", "%"}) || cell.starts_with('(') || cell.starts_with('[');
  };
  return columns() > 1 && std::ranges::any_of(kinds_, is_numeric) &&
         std::ranges::any_of(cells, marks_a_unit) &&
         std::ranges::none_of(cells, [](auto cell) { return is_numeric(kind_of(cell)); });
}

// Among words, a header is a row whose cells never come again.
bool Sheet::never_recurs(size_t record) const {
  const Cells cells = records_[record];
  for (size_t later = record + 1; later < records_.size(); ++later) {
    const Cells others = records_[later];
    for (size_t column = 0; column < std::min(cells.size(), others.size()); ++column) {
      if (!cells[column].empty() && others[column] == cells[column]) return false;
    }
  }
  return true;
}

// The last row of words above the data, or the one that holds the names that the user gave.
std::optional<size_t> Sheet::guess_header(size_t first, const DataOptions& options,
                                          const IsSymbol& is_symbol) const {
  const size_t searched = std::min(kMostTitles, records_.size());
  for (size_t record = first; record < searched; ++record) {
    if (names_any(records_[record], options.columns) && records_[record].size() + 1 >= columns()) {
      return record;
    }
  }
  const auto holds_symbol = [&](size_t record) {
    return is_symbol && std::ranges::any_of(records_[record], is_symbol);
  };
  std::optional<size_t> header;
  if (std::ranges::any_of(kinds_, is_numeric)) {
    for (size_t record = first; record < searched && !is_data(record); ++record) {
      if (holds_symbol(record) || (header && is_units(record))) break;
      if (!is_title(record)) header = record;
    }
  } else if (!holds_symbol(first) && never_recurs(first)) {
    header = first;
    if (columns() == 1 && !options.header && !is_symbol) {
      tell(concat("line ", records_.line(first), " is read as the header; --no-header keeps it"));
    }
  }
  return !header && options.header == true ? first : header;
}

void Sheet::check_headerless(size_t first, const DataOptions& options) const {
  const Cells last = records_[records_.size() - 1];
  if (counts_from_zero(records_[first]) && !last.empty() &&
      last.back().find('.') != std::string_view::npos) {
    refuse_line(records_.line(first), "this may number the columns, or be data; ",
                "give --header or --no-header");
  }
  if (first > 0 && delimiter_ == ',' && columns() == 2 && records_[first - 1].size() == 1 &&
      options.decimal == DecimalMark::kUnknown) {
    refuse_line(records_.line(first), "this may be two columns, or one with decimal commas; ",
                "give --decimal point or --decimal comma");
  }
}

// Returns the first record after the header.
size_t Sheet::find_header(const DataOptions& options, const IsSymbol& is_symbol) {
  size_t first = 0;
  while (first + 1 < std::min(kMostTitles, records_.size()) && is_title(first)) ++first;
  if (options.header != false) header_ = guess_header(first, options, is_symbol);
  if (!header_ && !options.header) check_headerless(first, options);

  for (size_t record = 0; record < header_.value_or(first); ++record) {
    if (count_filled(records_[record]) == 0) continue;
    tell(concat("line ", records_.line(record), " is read as a title, and left out"));
  }
  if (!header_) return first;
  // R names no column above its row names.
  if (records_[*header_].size() + 1 != columns()) check_width(*header_);
  const size_t next = *header_ + 1;
  if (next == records_.size() || !is_units(next)) return next;
  tell(concat("line ", records_.line(next), " is read as units, and left out"));
  return next + 1;
}

void Sheet::check_width(size_t record) const {
  const Cells cells = records_[record];
  if (count_filled(cells) == 0) return;
  if (cells.size() >= columns() && count_filled(cells.subspan(columns())) == 0) return;
  refuse_line(records_.line(record), "this row has ", cells.size(), " cells and most have ",
              columns(), delimiter_ == ' ' ? "; for a sequence a line, give --layout lines" : "");
}

void Sheet::check_for_totals() const {
  for (const size_t row : filled_rows_) {
    for (size_t column = 0; column < columns(); ++column) {
      const std::string_view text = cell(row, column);
      if (text.empty() || is_digit(text.back())) continue;
      if (kinds_[column] == ColumnKind::kText && row + 1 < rows()) continue;
      if (is_one_of(lower_case(text), {"total", "totals", "total:", "subtotal", "grand total",
                                       "sum", "mean", "average", "合计", "总计"})) {
        refuse_line(line(row), quote(text), " looks like a summary, not a step; remove the row");
      }
    }
  }
}

bool Sheet::is_empty(size_t row) const { return count_filled(records_[rows_[row]]) == 0; }

std::string_view Sheet::title(size_t column) const {
  if (!header_) return "";
  const Cells titles = records_[*header_];
  const size_t unnamed = titles.size() < columns() ? columns() - titles.size() : 0;
  return column < unnamed ? "" : titles[column - unnamed];
}

std::string Sheet::describe(size_t column) const {
  return title(column).empty() ? concat("column ", column + 1) : quote(title(column));
}

std::optional<size_t> Sheet::find(std::string_view title) const {
  for (const bool any_case : {false, true}) {
    std::optional<size_t> found;
    for (size_t column = 0; column < columns(); ++column) {
      const std::string_view own = this->title(column);
      if (any_case ? lower_case(own) != lower_case(title) : own != title) continue;
      if (found) refuse("two columns are named ", quote(title), "; choose one by its number");
      found = column;
    }
    if (found) return found;
  }
  return std::nullopt;
}

size_t Sheet::require(std::string_view title) const {
  title = trim_blanks(title);
  if (const auto column = find(title)) return *column;
  size_t number = 0;
  const char* end = title.data() + title.size();
  if (std::from_chars(title.data(), end, number).ptr == end && number >= 1 && number <= columns()) {
    return number - 1;
  }
  std::vector<std::string> titles;
  for (size_t column = 0; column < std::min<size_t>(columns(), 20); ++column) {
    titles.push_back(describe(column));
  }
  refuse("it has no column ", quote(title), "; it has ", join(titles, ", "));
}

}  // namespace hmm::cli
