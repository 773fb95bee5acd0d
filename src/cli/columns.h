// Which columns of a table hold the observations, the sequence, the state and the time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/sheet.h"

namespace hmm::cli {

// What the model, or the one to be fitted, takes at each step.
struct Wanted {
  bool symbols = false;
  size_t features = 0;  // 0: any number
  std::vector<std::string> feature_names;
};

struct Columns {
  std::vector<size_t> values;
  std::optional<size_t> sequence;
  std::optional<size_t> state;
  std::optional<size_t> time;
};

// Says on standard error what it chose unasked, and refuses where it would have to guess.
Columns choose_columns(const Sheet& sheet, const DataOptions& options, const Wanted& wanted);

// The mark that all the numbers in these columns agree on.
DecimalMark find_decimal_mark(const Sheet& sheet, const std::vector<size_t>& columns);

bool is_sequence_title(std::string_view title);
bool is_state_title(std::string_view title);

}  // namespace hmm::cli
