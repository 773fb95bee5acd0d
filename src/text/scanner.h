// Cuts text into steps: a Han character, a run of letters and digits, an emoji, a punctuation
// mark, a run of blanks, a line end or a malformed piece. No mode ever cuts inside a step.
// Where a step ends depends only on the text from its start, so scanning can resume at any step.
#pragma once

#include <cstddef>
#include <cstdint>

#include "unicode/char_table.h"
#include "unicode/encoding.h"

namespace hmm {

// In code points. No step is longer, nor is any word.
inline constexpr size_t kMaxTokenLength = 255;
// The most code points that one scan may be asked for.
inline constexpr size_t kMaxScanLength = 8192;
// Edge steps follow the last real one, so that loops may look ahead.
inline constexpr size_t kStepPadding = 2;

struct Step {
  CharInfo info;
  uint32_t offset;
  // A running sum over the earlier steps: of units, and above those, of steps whose term differs.
  uint32_t tally;
};

inline constexpr uint32_t kUnitTallyMask = (CharInfo::kTraditional >> 16) - 1;
static_assert(kMaxScanLength <= kUnitTallyMask);

// Of a tally, or of the difference of two.
constexpr uint32_t units_in(uint32_t tally) { return tally & kUnitTallyMask; }
constexpr bool terms_differ_in(uint32_t tally) { return tally > kUnitTallyMask; }

struct Scan {
  size_t steps = 0;
  size_t code_points = 0;
};

// Scans from `offset` until the text ends or `max_code_points` are passed. `term_flags` are the
// CharInfo flags that make a term differ. `steps` has room for kStepPadding more than can be found.
template <class Unit>
Scan scan_steps(const CharTable& chars, TextView<Unit> text, size_t offset, size_t max_code_points,
                uint32_t term_flags, Step* steps);

// Ends the steps before `end`, which keeps its offset and tally.
inline void pad_steps(Step* end) {
  end[0].info = CharInfo::make(CharRole::kLineEnd, HMM_TOKEN_BLANK);
  end[1] = end[0];
}

// The text of steps [first, end).
template <class Unit>
TextView<Unit> text_of(TextView<Unit> text, const Step* first, const Step* end) {
  return {text.data() + first->offset, end->offset - first->offset};
}

}  // namespace hmm
