// What the user may say about a data file, where its content leaves room for doubt.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/numbers.h"

namespace hmm::cli {

enum class Layout { kUnknown, kLines, kTable };
enum class EmptyRows { kUnknown, kMissing, kSkip };

// A column goes by its name, or by its number from 1.
struct DataOptions {
  std::string path;
  std::string encoding;
  std::vector<std::string> columns;
  std::string sequence_column;
  std::string state_column;
  std::optional<bool> header;
  Layout layout = Layout::kUnknown;
  DecimalMark decimal = DecimalMark::kUnknown;
  EmptyRows empty_rows = EmptyRows::kUnknown;
  bool characters = false;
};

}  // namespace hmm::cli
