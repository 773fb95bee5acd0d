// Cuts text into steps: a Han character, a run of letters and digits, an emoji, a punctuation
// mark, a run of blanks, a line end or a malformed piece. No mode ever cuts inside a step.
// Where a step ends depends only on the text from its start, so scanning can resume at any step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/encoding.h"
#include "text/segmenter/model.h"
#include "unicode/char_table.h"

namespace hmm {

// In code points. No step is longer, nor is any word.
inline constexpr size_t kMaxTokenLength = 255;
// The most code points that one scan may be asked for.
inline constexpr size_t kMaxScanLength = 8192;
// Loops take steps in groups, and so pass the last real one: it is followed by this many edges,
// and by room for a whole vector.
inline constexpr size_t kEdgeSteps = 8;
inline constexpr size_t kStepPadding = 20;

struct Step {
  // The first two fields as one number, offset + tally * 2^32.
  [[nodiscard]] uint64_t place() const {
    uint64_t both = 0;
    std::memcpy(&both, this, sizeof both);
    return both;
  }

  uint32_t offset;
  // A running sum over the earlier steps: of units, and above those, of steps whose term differs.
  uint32_t tally;
  CharInfo info;
  uint32_t pair_slot;  // of the step before and this one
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

struct ScanTables {
  const CharTable* chars = nullptr;
  uint32_t term_flags = 0;  // the CharInfo flags that make a term differ
  PairIndex pairs;          // empty if pair slots are not wanted
};

// Scans from `offset` until the text ends or `max_code_points` are passed. `steps` has room for
// kStepPadding more than can be found.
template <class Unit>
Scan scan_steps(const ScanTables& tables, TextView<Unit> text, size_t offset,
                size_t max_code_points, Step* steps);

inline constexpr CharInfo kEndOfText = CharInfo::make(CharRole::kLineEnd, HMM_TOKEN_BLANK);

// Ends the steps before `end`, which keeps its other fields.
inline void pad_steps(Step* end) {
  end->info = kEndOfText;
  for (size_t i = 1; i < kEdgeSteps; ++i) end[i] = {0, 0, kEndOfText, 0};
}

// The text of steps [first, end).
template <class Unit>
TextView<Unit> text_of(TextView<Unit> text, const Step* first, const Step* end) {
  return {text.data() + first->offset, end->offset - first->offset};
}

}  // namespace hmm
