#include "cli/time_column.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "cli/output.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

// A number, or for a date with its year first, a number that puts it in order.
std::optional<double> value_of(std::string_view cell) {
  if (const auto value = parse_number(cell, DecimalMark::kPoint)) return value;
  if (const auto value = parse_number(cell, DecimalMark::kComma)) return value;
  const char* at = cell.data();
  const char* const end = at + cell.size();
  unsigned part = 0;
  if (std::from_chars(at, end, part).ptr != at + 4) return std::nullopt;
  double value = 0;
  // Down to the day: times of day come in too many forms.
  for (int parts = 0; parts < 3; ++parts) {
    part = 0;
    at = std::from_chars(std::find_if(at, end, is_digit), end, part).ptr;
    value = 100 * value + part;
  }
  return value;
}

// Each change from a row to the next of the same sequence; false if a cell has no value.
template <class Visit>
bool for_each_change(const Sheet& sheet, size_t column, std::optional<size_t> sequence,
                     const Visit& visit) {
  std::optional<size_t> last_row;
  double last = 0;
  for (const size_t row : sheet.filled_rows()) {
    const auto value = value_of(sheet.cell(row, column));
    if (!value) return false;
    const bool goes_on =
        last_row && (!sequence || sheet.cell(row, *sequence) == sheet.cell(*last_row, *sequence));
    if (goes_on && !visit(*value - last)) return false;
    last_row = row;
    last = *value;
  }
  return true;
}

template <class Test>
bool all_numbers(const Sheet& sheet, size_t column, const Test& test) {
  return std::ranges::all_of(sheet.filled_rows(), [&](size_t row) {
    const auto value = parse_number(sheet.cell(row, column), DecimalMark::kPoint);
    return value && test(*value);
  });
}

// As 20270102 is.
bool is_packed_date(double value) {
  if (!(value >= 1800e4 && value < 2200e4) || value != std::floor(value)) return false;
  const auto date = static_cast<unsigned>(value);
  return date / 100 % 100 - 1 < 12 && date % 100 - 1 < 31;
}

// Seconds since 1970, or thousandths and so on of them, in the years 2001 to 2065.
bool is_unix_time(double value) {
  return std::ranges::any_of(std::array{1e9, 1e12, 1e15, 1e18},
                             [&](double least) { return value >= least && value < 3 * least; });
}

bool ends_like_time(std::string_view title) {
  return std::ranges::any_of(std::array{"date", "time", "timestamp", "日期", "时间"},
                             [&](std::string_view end) { return title.ends_with(end); });
}

}  // namespace

bool is_time(const Sheet& sheet, size_t column, std::optional<size_t> sequence) {
  if (sheet.kind(column) != ColumnKind::kNumbers) return sheet.kind(column) == ColumnKind::kDates;
  const std::string title = lower_case(sheet.title(column));
  if (is_one_of(title, {"year", "month", "week", "day", "date", "datetime", "timestamp", "step",
                        "index", "frame", "row", "年", "年份", "日期"})) {
    return true;
  }
  if (all_numbers(sheet, column, is_packed_date)) return true;
  const auto keeps_to = [&](double direction) {
    return for_each_change(sheet, column, sequence,
                           [&](double change) { return change * direction > 0; });
  };
  // These may be a measurement too.
  if (is_one_of(title, {"t", "ts", "id"}) || ends_like_time(title) ||
      (sheet.has_header() && title.empty()) || all_numbers(sheet, column, is_unix_time)) {
    return keeps_to(1) || keeps_to(-1);
  }
  constexpr size_t kLeastChanges = 4;
  size_t changes = 0;
  double first = 0;
  return for_each_change(sheet, column, sequence,
                         [&](double change) {
                           if (changes++ == 0) first = change;
                           return change != 0 && std::abs(change - first) <= 1e-6 * std::abs(first);
                         }) &&
         changes >= kLeastChanges;
}

void check_time_order(const Sheet& sheet, size_t column, std::optional<size_t> sequence) {
  bool rises = false;
  bool falls = false;
  const bool has_values = for_each_change(sheet, column, sequence, [&](double change) {
    rises |= change > 0;
    falls |= change < 0;
    return true;
  });
  if (!has_values || !falls || sheet.rows() <= 2) return;
  const bool cycles = is_one_of(lower_case(sheet.title(column)), {"month", "week", "day"});
  if (rises && cycles) return;
  tell(concat(sheet.describe(column), rises ? " is out of order" : " runs backwards",
              "; steps keep the order of the rows"));
}

}  // namespace hmm::cli
