// Whether a data file has a sequence a line, or is a table with a step a row.
#pragma once

#include <string_view>

#include "cli/dataset.h"

namespace hmm::cli {

Layout find_layout(std::string_view text, const DataOptions& options, const Wanted& wanted);

// Refuses lines that may have been meant as a table: of one step each, or many of a few numbers.
void check_lines_are_sequences(const Dataset& dataset);

}  // namespace hmm::cli
