#include "cli/columns.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "cli/output.h"
#include "cli/strings.h"
#include "cli/time_column.h"

namespace hmm::cli {
namespace {

// Its values come in unbroken runs, as the names of sequences do.
bool forms_runs(const Sheet& sheet, size_t column) {
  std::vector<std::string_view> runs;
  for (const size_t row : sheet.filled_rows()) {
    const std::string_view cell = sheet.cell(row, column);
    if (cell.empty() || (!runs.empty() && cell == runs.back())) continue;
    runs.push_back(cell);
    if (3 * runs.size() > sheet.rows()) return false;
  }
  return runs.size() > 1 && std::unordered_set(runs.begin(), runs.end()).size() == runs.size();
}

// A few names take turns, each once for each time, as in a table of dates, shares and prices.
bool takes_turns(const Sheet& sheet, size_t column, size_t time) {
  const std::vector<uint32_t>& rows = sheet.filled_rows();
  const auto distinct_in = [&](size_t which) {
    std::unordered_set<std::string_view> cells;
    for (const size_t row : rows) cells.insert(sheet.cell(row, which));
    return cells.size();
  };
  if (3 * distinct_in(time) > 2 * rows.size() || 3 * distinct_in(column) > rows.size())
    return false;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  return std::ranges::all_of(rows, [&](size_t row) {
    return seen.emplace(sheet.cell(row, time), sheet.cell(row, column)).second;
  });
}

[[noreturn]] void refuse_as_groups(const Sheet& sheet, size_t column) {
  sheet.refuse(sheet.describe(column), " may name sequences or groups; name the values with ",
               "--columns, and the sequences with --sequence");
}

// Rows of several sequences must not be joined into one. Naming the values says that they may.
void check_unused_column(const Sheet& sheet, size_t column, const Columns& columns,
                         const DataOptions& options) {
  const bool alternates = columns.time && sheet.kind(column) == ColumnKind::kText &&
                          takes_turns(sheet, column, *columns.time);
  if (!alternates && !forms_runs(sheet, column)) return;
  if (options.columns.empty()) refuse_as_groups(sheet, column);
  tell(concat("all rows are one sequence; if ", sheet.describe(column),
              " names several, give --sequence"));
}

// Such as "12 kg" and "5%": not to be dropped as if they were words.
bool holds_digits(const Sheet& sheet, size_t column) {
  size_t count = 0;
  for (const size_t row : sheet.filled_rows()) {
    count += std::ranges::any_of(sheet.cell(row, column), is_digit) ? 1 : 0;
  }
  return 2 * count > sheet.filled_rows().size();
}

bool has_values(const Sheet& sheet, size_t column) {
  return std::ranges::any_of(sheet.filled_rows(),
                             [&](size_t row) { return !sheet.cell(row, column).empty(); });
}

std::string describe(const Sheet& sheet, const std::vector<size_t>& columns) {
  constexpr size_t kShown = 20;
  std::vector<std::string> titles;
  for (const size_t column : columns) {
    if (titles.size() == kShown) return join(titles, ", ") + ", ...";
    titles.push_back(sheet.describe(column));
  }
  return join(titles, ", ");
}

std::vector<size_t> named_values(const Sheet& sheet, const DataOptions& options,
                                 const Wanted& wanted) {
  std::vector<size_t> values;
  values.reserve(options.columns.size());
  for (const std::string& title : options.columns) values.push_back(sheet.require(title));
  if (!values.empty() || !sheet.has_header()) return values;
  for (const std::string& title : wanted.feature_names) {
    const auto column = sheet.find(title);
    if (!column) {
      sheet.refuse("it has no column ", quote(title), ", which the model was fitted on; ",
                   "name the columns with --columns");
    }
    values.push_back(*column);
  }
  return values;
}

std::vector<size_t> infer_values(const Sheet& sheet, const std::vector<size_t>& others,
                                 const Wanted& wanted, const Columns& columns) {
  std::vector<size_t> values;
  std::vector<size_t> left_out;
  for (const size_t column : others) {
    const bool alone = others.size() == 1;
    const bool words = sheet.kind(column) == ColumnKind::kText && !holds_digits(sheet, column);
    if (!alone && is_time(sheet, column, columns.sequence)) {
      left_out.push_back(column);
    } else if (!alone && !wanted.symbols && forms_runs(sheet, column)) {
      refuse_as_groups(sheet, column);
    } else {
      (!alone && words && !wanted.symbols ? left_out : values).push_back(column);
    }
  }
  if (values.empty()) sheet.refuse("no column holds observations; name them with --columns");
  if (values.size() > HMM_MAX_FEATURES) {
    fail(HMM_ERROR_LIMIT, sheet.name(), ": ", values.size(), " columns are too many: the limit is ",
         +HMM_MAX_FEATURES, " features. A table has a step a row; --columns chooses fewer");
  }
  if (!left_out.empty() || (sheet.has_header() && values.size() > 1)) {
    tell(concat("using ", describe(sheet, values), left_out.empty() ? "" : " and not ",
                describe(sheet, left_out), "; --columns chooses others"));
  }
  return values;
}

}  // namespace

bool is_sequence_title(std::string_view title) {
  return is_one_of(lower_case(title), {"sequence", "seq", "sequence_id", "seq_id"});
}

bool is_state_title(std::string_view title) { return lower_case(title) == "state"; }

Columns choose_columns(const Sheet& sheet, const DataOptions& options, const Wanted& wanted) {
  Columns columns{.values = named_values(sheet, options, wanted)};
  if (!options.sequence_column.empty()) columns.sequence = sheet.require(options.sequence_column);
  if (!options.state_column.empty()) columns.state = sheet.require(options.state_column);

  std::vector<size_t> others;
  for (size_t column = 0; column < sheet.columns(); ++column) {
    if (column == columns.sequence || column == columns.state ||
        std::ranges::count(columns.values, column) > 0 || !has_values(sheet, column)) {
      continue;
    }
    if (!columns.sequence && is_sequence_title(sheet.title(column)) && sheet.columns() > 1) {
      columns.sequence = column;
    } else if (!columns.state && is_state_title(sheet.title(column)) && sheet.columns() > 1) {
      columns.state = column;
    } else {
      others.push_back(column);
    }
  }
  if (columns.values.empty()) columns.values = infer_values(sheet, others, wanted, columns);
  std::vector<size_t> unused;
  for (const size_t column : others) {
    if (std::ranges::count(columns.values, column) > 0) continue;
    if (!is_time(sheet, column, columns.sequence)) {
      unused.push_back(column);
    } else if (!columns.time) {
      columns.time = column;
    }
  }
  if (!columns.sequence) {
    for (const size_t column : unused) check_unused_column(sheet, column, columns, options);
  }

  const size_t features = wanted.symbols ? 1 : wanted.features;
  if (features != 0 && columns.values.size() != features) {
    sheet.refuse("the model takes ", features, features == 1 ? " value" : " values",
                 " a step, and the table gives ", columns.values.size(), " (",
                 describe(sheet, columns.values), "); choose with --columns");
  }
  if (columns.time) check_time_order(sheet, *columns.time, columns.sequence);
  return columns;
}

DecimalMark find_decimal_mark(const Sheet& sheet, const std::vector<size_t>& columns) {
  std::optional<std::pair<size_t, std::string_view>> doubtful;
  // 1.120 is a decimal, unless it stands among hundreds, or between the semicolons that
  // spreadsheets write where commas are decimal.
  bool points_may_group = sheet.delimiter() == ';';
  for (const size_t row : sheet.filled_rows()) {
    for (const size_t column : columns) {
      const std::string_view cell = sheet.cell(row, column);
      if (cell.find_first_of(".,") == std::string_view::npos) {
        points_may_group = points_may_group || (cell.size() == 3 && is_digit(cell[0]));
        continue;
      }
      const bool point = parse_number(cell, DecimalMark::kPoint).has_value();
      const bool comma = parse_number(cell, DecimalMark::kComma).has_value();
      if (point != comma) return point ? DecimalMark::kPoint : DecimalMark::kComma;
      if (point && (!doubtful || (cell.find(',') != std::string_view::npos &&
                                  doubtful->second.find(',') == std::string_view::npos))) {
        doubtful = {row, cell};
      }
    }
  }
  if (doubtful && (points_may_group || doubtful->second.find(',') != std::string_view::npos)) {
    sheet.refuse_line(sheet.line(doubtful->first), quote(doubtful->second),
                      " may have decimals or thousands; give --decimal point or --decimal comma");
  }
  return DecimalMark::kPoint;
}

}  // namespace hmm::cli
