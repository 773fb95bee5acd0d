// First-order Viterbi in integers, for a tagger's few dozen states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/aligned.h"

namespace hmm {

// Values from one row of per-tag scores to the next.
constexpr size_t tag_stride(size_t tags) { return round_up(tags, 16); }

inline constexpr size_t kMaxTags = 512;
// No step is larger in magnitude, and no sum of a word's rows is.
inline constexpr int kMaxTagScore = 1000;
// The score of a tag that a word may not take: no steps can make up for it.
inline constexpr int16_t kRuledOut = -8000;

// The rows that one word brings. `context` and `pair` point to two rows each: the first counts for
// the earlier word and the second for the later one.
struct WordRows {
  const int8_t* own = nullptr;
  const int8_t* context = nullptr;  // for the words on either side
  const int8_t* pair = nullptr;     // for the word before and this one
};

// score(t) = own(t) + context(t - 1).second + context(t + 1).first
//          + pair(t).second + pair(t + 1).first
// words[-1] and words[steps] stand for the edges of the sentence.
void sum_tag_rows(const WordRows* words, size_t steps, size_t stride, int16_t* scores);

// Sums a few rows into one, shifted so that its best tag has 127, and cut off at -128.
void merge_tag_rows(std::span<const int8_t* const> rows, size_t tags, int8_t* merged);

// A table of steps, laid out for the kernel.
class TagChain {
 public:
  // The low bits of a packed step hold the complement of the tag that it leaves. A maximum of sums
  // thus carries its own back-pointer, and ties go to the lowest tag.
  static constexpr int kOriginBits = 9;
  static constexpr int32_t kOriginMask = (1 << kOriginBits) - 1;
  static_assert(kMaxTags <= kOriginMask + 1);

  TagChain() = default;
  // steps[from * (tags + 1) + to], where the index `tags` is the edge of the sentence.
  TagChain(std::span<const int16_t> steps, size_t tags);

  [[nodiscard]] size_t tags() const { return tags_; }
  [[nodiscard]] size_t stride() const { return tag_stride(tags_); }
  // A row of steps out of each tag, as the kernel packs them, then the starts, then the ends.
  [[nodiscard]] const int32_t* packed() const { return packed_.data(); }

 private:
  size_t tags_ = 0;
  AlignedVector<int32_t> packed_;
};

// The best path through `steps` > 0 aligned rows; ties go to the lowest tag. `table` is aligned
// scratch for steps + 2 rows.
void best_tags(const TagChain& chain, const int16_t* scores, size_t steps, int32_t* table,
               int32_t* path);

// The same from the rows of words, which it sums while it waits for each step's result.
void best_tags(const TagChain& chain, const WordRows* words, size_t steps, int32_t* table,
               int32_t* path);

}  // namespace hmm
