// How emissions and the trellis meet: as rows of per-state scores.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hmm {

// Doubles from one row of per-state values to the next: whole vectors on every SIMD target.
constexpr size_t row_stride(size_t states) { return states <= 4 ? 4 : (states + 7) / 8 * 8; }

// The scores of consecutive steps: step t has the row at values + index[t] * stride, so that a
// table of symbols is used in place. Rows are aligned.
//
// Log rows hold log P(observation | state), and -infinity in their padding. Scaled rows hold
// P(observation | state) / exp(shifts[index[t]]), at most 1, and 0 in their padding.
struct ScoreRows {
  const double* values = nullptr;
  const int32_t* index = nullptr;
  const double* shifts = nullptr;  // scaled rows only
  bool has_tiny = false;           // scaled rows only: a possible state has less than kTiny

  [[nodiscard]] ScoreRows from(size_t step) const {
    return {values, index + step, shifts, has_tiny};
  }

  [[nodiscard]] const double* row(size_t step, size_t stride) const {
    return values + index[step] * static_cast<ptrdiff_t>(stride);
  }
};

// A family's rows for all its symbols, from HMM_MISSING up, with the symbols for an index.
struct SymbolRows {
  ScoreRows logs;
  ScoreRows scaled;
};

// A product of three factors of at least this size does not underflow.
inline constexpr double kTiny = 0x1p-330;

}  // namespace hmm
