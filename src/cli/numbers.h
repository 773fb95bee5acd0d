// What a table's cell holds: a number as some country writes it, a date, or nothing.
#pragma once

#include <optional>
#include <string_view>

namespace hmm::cli {

enum class DecimalMark { kUnknown, kPoint, kComma };

// Empty, NA, NaN and the like.
bool is_missing(std::string_view cell);

// A finite number. The other mark, a space or an apostrophe may group thousands, in threes.
std::optional<double> parse_number(std::string_view cell, DecimalMark mark);

// With either mark.
bool is_number(std::string_view cell);

// 2024-01-31, 31/01/2024, 12:30, 2024-Q1, Jan 2024 and the like.
bool is_date(std::string_view cell);

// Whether a spreadsheet would run it.
bool looks_like_formula(std::string_view cell);

}  // namespace hmm::cli
