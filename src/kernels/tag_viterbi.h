// First-order Viterbi in 16-bit integers, for a tagger's few dozen states.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/aligned.h"

namespace hmm {

// Values from one row of per-tag scores to the next.
constexpr size_t tag_stride(size_t tags) { return round_up(tags, 16); }

// Sums stay within 16 bits if no step is larger than this, and no score is either...
inline constexpr int kMaxTagScore = 1000;
// ...except that a tag is ruled out by a score of exactly this. One in each row must remain.
inline constexpr int16_t kRuledOut = -8000;

// The rows that one word brings. `context` and `pairs` point to two rows each: the first counts for
// the earlier word and the second for the later one.
struct WordRows {
  const int8_t* own = nullptr;
  const int8_t* context = nullptr;          // for the words on either side
  std::array<const int8_t*, 2> pairs = {};  // for the word before and this one
};

// score(t) = own(t) + context(t - 1).second + context(t + 1).first
//          + pairs(t).second + pairs(t + 1).first
// words[-1] and words[steps] stand for the edges of the sentence.
void sum_tag_rows(const WordRows* words, size_t steps, size_t stride, int16_t* scores);

// Sums a few rows into one, shifted so that its best tag has 127, and cut off at -128.
void merge_tag_rows(std::span<const int8_t* const> rows, size_t tags, int8_t* merged);

// A table of steps, laid out for the kernel.
class TagChain {
 public:
  TagChain() = default;
  // steps[from * (tags + 1) + to], where the index `tags` is the edge of the sentence.
  TagChain(std::span<const int16_t> steps, size_t tags);

  [[nodiscard]] size_t tags() const { return tags_; }
  [[nodiscard]] size_t stride() const { return tag_stride(tags_); }
  // The row of steps out of a tag, or into one. The index stride() is the edge.
  [[nodiscard]] const int16_t* out_of(size_t tag) const { return &out_of_[tag * stride()]; }
  [[nodiscard]] const int16_t* into(size_t tag) const { return &into_[tag * stride()]; }

 private:
  size_t tags_ = 0;
  AlignedVector<int16_t> out_of_;
  AlignedVector<int16_t> into_;
};

// The best path through `steps` > 0 aligned rows; ties go to the lowest tag. `table` is aligned
// scratch of the same size as `scores`.
void best_tags(const TagChain& chain, const int16_t* scores, size_t steps, int16_t* table,
               int32_t* path);

}  // namespace hmm
