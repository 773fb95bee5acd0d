#include "cli/layout.h"

#include <algorithm>

#include "base/fields.h"
#include "cli/input.h"
#include "cli/strings.h"

namespace hmm::cli {

Layout find_layout(std::string_view text, const DataOptions& options, const Wanted& wanted) {
  if (options.layout != Layout::kUnknown) return options.layout;
  if (options.characters) return Layout::kLines;
  const std::string path = lower_case(options.path);
  if (path.ends_with(".csv") || path.ends_with(".tsv") || !options.columns.empty() ||
      !options.sequence_column.empty() || !options.state_column.empty() || options.header) {
    return Layout::kTable;
  }
  const std::string name = input_name(options.path);
  // Symbols on a line may be quotes, which need not be closed.
  const bool quoted = text.find('"') != std::string_view::npos;
  if (wanted.symbols && quoted) return Layout::kLines;
  // Only these could make a table of symbols; looking for them is quicker than cutting long lines.
  const auto occurs = [&](char mark) { return text.find(mark) != std::string_view::npos; };
  if (wanted.symbols && std::ranges::none_of(std::string_view("\t;|,"), occurs)) {
    return Layout::kLines;
  }
  const char delimiter = find_delimiter(text, name, false);
  const Records first(text, name, delimiter, 20);
  if (first.size() == 0) return Layout::kLines;
  const auto titles = first[0];
  if (!wanted.symbols) {
    const bool one_series = wanted.features == 1 || first.size() == 1;
    const bool lines = delimiter == ' ' && one_series && std::ranges::all_of(titles, is_number);
    return lines ? Layout::kLines : Layout::kTable;
  }
  if (delimiter == ' ' || titles.size() < 2) return Layout::kLines;
  if (std::ranges::any_of(titles, is_sequence_title) ||
      std::ranges::any_of(titles, is_state_title)) {
    return Layout::kTable;
  }
  if (delimiter == '\t' || first.usual_width().share < 1 ||
      std::ranges::any_of(titles, [](auto cell) { return split_at_blanks(cell).size() > 1; })) {
    return Layout::kLines;
  }
  fail(HMM_ERROR_DATA, name, ", line 1: this looks like a table; name the symbols' column with ",
       "--columns, or put blanks between the symbols of a sequence (--layout lines reads it so)");
}

void check_lines_are_sequences(const Dataset& dataset) {
  constexpr size_t kMostColumns = 8;
  const size_t lines = dataset.sequences();
  if (lines < 3) return;
  const size_t width = dataset.length(0);
  for (size_t line = 1; line < lines; ++line) {
    if (dataset.length(line) != width) return;
  }
  if (width > 1 && (dataset.type == HMM_INT32 || width > kMostColumns || lines < 4 * width)) return;
  fail(HMM_ERROR_DATA, dataset.name, ": each line has ", width, width == 1 ? " value" : " values",
       "; give --layout table for a step a line, --layout lines for a sequence a line, or "
       "--characters for a step a character");
}

}  // namespace hmm::cli
