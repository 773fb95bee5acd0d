// The column of a table that tells when each step was, and is no observation.
#pragma once

#include <cstddef>
#include <optional>

#include "cli/sheet.h"

namespace hmm::cli {

// Dates, numbers under a title of time, or numbers that move by one same amount at every step.
// `sequence` is the column that names the sequences.
bool is_time(const Sheet& sheet, size_t column, std::optional<size_t> sequence);

// Says so if time goes back within a sequence.
void check_time_order(const Sheet& sheet, size_t column, std::optional<size_t> sequence);

}  // namespace hmm::cli
