// A stretch of text between two breaks, with all that is worked out about its steps.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "kernels/bmes_viterbi.h"
#include "text/segmenter/steps.h"

namespace hmm {

// Bit n - 1 is set if a word of n steps starts at this step.
using WordLengths = uint32_t;
inline constexpr size_t kMaxIndexedSteps = 32;

// Spare scores and lengths: before those of the first step, and after those of the last.
inline constexpr size_t kScoreMargin = 16;

// The gaps at which a path is cut. Gap i lies before step i, so gap 0 is always cut.
class Cuts {
 public:
  // Bit i is set if a word ends with step i.
  explicit Cuts(uint64_t* ends = nullptr) : ends_(ends) {}

  [[nodiscard]] uint64_t* words() const { return ends_; }
  static constexpr size_t words_for(size_t steps) { return (steps + 63) / 64; }

  [[nodiscard]] bool at(size_t gap) const {
    return gap == 0 || ((ends_[(gap - 1) / 64] >> ((gap - 1) % 64)) & 1) != 0;
  }

  void set(size_t gap, bool cut) const {
    if (gap == 0) return;
    uint64_t& word = ends_[(gap - 1) / 64];
    const size_t shift = (gap - 1) % 64;
    word = (word & ~(uint64_t{1} << shift)) | uint64_t{cut} << shift;
  }

  [[nodiscard]] size_t at_or_before(size_t gap) const {
    while (!at(gap)) --gap;
    return gap;
  }

  // The next cut. There must be one.
  [[nodiscard]] size_t after(size_t gap) const {
    while (ends_[gap / 64] >> (gap % 64) == 0) gap = (gap | 63) + 1;
    return gap + 1 + static_cast<unsigned>(std::countr_zero(ends_[gap / 64] >> (gap % 64)));
  }

  // Ends the path at a gap that is cut.
  void truncate(size_t gap) const {
    ends_[(gap - 1) / 64] &= ~uint64_t{0} >> (63 - (gap - 1) % 64);
  }

  // Calls visit(first step, end step) for each word.
  template <class Visit>
  [[gnu::always_inline]] void for_each_word(size_t steps, const Visit& visit) const {
    size_t first = 0;
    for (size_t word = 0; word < words_for(steps); ++word) {
      for (uint64_t bits = ends_[word]; bits != 0; bits &= bits - 1) {
        const size_t end = word * 64 + 1 + static_cast<unsigned>(std::countr_zero(bits));
        visit(first, end);
        first = end;
      }
    }
  }

 private:
  uint64_t* ends_;
};

struct Block {
  Steps steps;
  size_t count = 0;
  ScorePair* scores = nullptr;
  WordLengths* lengths = nullptr;  // of the words that an index holds; null if not wanted
  size_t long_words = 0;           // at least the number of bits in `lengths` past the second
  Cuts cuts;

  [[nodiscard]] bool is_unit(size_t step) const { return steps.infos[step].has(CharInfo::kUnit); }

  [[nodiscard]] bool starts_han_pair(size_t step) const {
    return (steps.infos[step].bits & steps.infos[step + 1].bits & CharInfo::kHan) != 0;
  }

  // Narrows a word to the stretch from its first unit to its last, which may be empty.
  void trim(size_t& first, size_t& end) const {
    while (first < end && !is_unit(first)) ++first;
    while (first < end && !is_unit(end - 1)) --end;
  }

  void index_word(size_t first, size_t end) {
    if (end - first > kMaxIndexedSteps || first == end) return;
    lengths[first] |= WordLengths{1} << (end - first - 1);
    long_words += size_t{end - first > 2};
  }

  [[nodiscard]] bool is_indexed(size_t first, size_t end) const {
    return end - first <= kMaxIndexedSteps && ((lengths[first] >> (end - first - 1)) & 1) != 0;
  }
};

}  // namespace hmm
