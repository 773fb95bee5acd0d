// A text as steps: a Han character, a run of letters and digits, an emoji, a punctuation mark, a
// run of blanks, a line end or a malformed piece. No mode ever cuts inside a step.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/aligned.h"
#include "base/encoding.h"
#include "unicode/char_info.h"

namespace hmm {

// In code points. No step is longer, nor is any word.
inline constexpr size_t kMaxTokenLength = 255;
// The most code points that one scan may be asked for.
inline constexpr size_t kMaxScanLength = 8192;
// Loops take steps in groups, and so pass the last real one: it is followed by this many edges,
// and by room for two whole vectors.
inline constexpr size_t kEdgeSteps = 8;
inline constexpr size_t kStepPadding = 36;

inline constexpr uint32_t kUnitTallyMask = (CharInfo::kTraditional >> 16) - 1;
static_assert(kMaxScanLength <= kUnitTallyMask);

// Of a tally, or of the difference of two.
constexpr uint32_t units_in(uint32_t tally) { return tally & kUnitTallyMask; }

inline constexpr CharInfo kEndOfText = CharInfo::make(CharRole::kLineEnd, HMM_TOKEN_BLANK);

// For vector loads and stores.
inline const uint32_t* numbers_of(const CharInfo* infos) { return &infos->bits; }
inline uint32_t* numbers_of(CharInfo* infos) { return &infos->bits; }

// An array for each field. The step after the last has an offset and a tally too.
struct Steps {
  [[nodiscard]] uint16_t id(size_t step) const { return infos[step].id(); }

  // Makes this step and the next few edges.
  void end_at(size_t step) const { std::fill_n(infos + step, kEdgeSteps, kEndOfText); }

  uint32_t* offsets = nullptr;
  // Running sums over the earlier steps: of units, and above those, of steps whose term differs.
  uint32_t* tallies = nullptr;
  CharInfo* infos = nullptr;
};

// Room for the steps of a text. It only grows.
class StepScratch {
 public:
  const Steps& reserve(size_t count) {
    // A step's end is written with its info, so the second offset and tally begin a cache line.
    constexpr size_t kSkipped = kAlignment / sizeof(uint32_t) - 1;
    const size_t size = count + kStepPadding;
    steps_ = {offsets_.reserve(kSkipped + size) + kSkipped,
              tallies_.reserve(kSkipped + size) + kSkipped, infos_.reserve(size)};
    return steps_;
  }

  [[nodiscard]] const Steps& steps() const { return steps_; }

 private:
  Scratch<uint32_t> offsets_;
  Scratch<uint32_t> tallies_;
  Scratch<CharInfo> infos_;
  Steps steps_;
};

// A text and its steps.
template <class Unit>
struct ScannedText {
  [[nodiscard]] TextView<Unit> of(size_t first, size_t end) const {
    return {text.data() + steps.offsets[first], steps.offsets[end] - steps.offsets[first]};
  }

  TextView<Unit> text;
  Steps steps;
};

}  // namespace hmm
