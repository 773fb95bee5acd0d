#include "kernels/tag_viterbi.h"

#include <algorithm>

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tag_viterbi.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Every stride is a whole number of these.
using Lanes = hn::CappedTag<int16_t, 16>;
using Bytes = hn::Rebind<int8_t, Lanes>;
using Vector = hn::Vec<Lanes>;

HWY_INLINE Vector widen(const int8_t* row) {
  return hn::PromoteTo(Lanes(), hn::LoadU(Bytes(), row));
}

void sum_rows(const WordRows* words, size_t steps, size_t stride, int16_t* scores) {
  const Lanes d;
  for (const WordRows* word = words; word != words + steps; ++word, scores += stride) {
    for (size_t i = 0; i < stride; i += hn::Lanes(d)) {
      const size_t second = stride + i;
      Vector sum = widen(word->own + i);
      sum = hn::Add(sum, hn::Add(widen(word[-1].context + second), widen(word[1].context + i)));
      for (size_t level = 0; level < word->pairs.size(); ++level) {
        sum = hn::Add(sum,
                      hn::Add(widen(word->pairs[level] + second), widen(word[1].pairs[level] + i)));
      }
      hn::Store(sum, d, scores + i);
    }
  }
}

void merge_rows(std::span<const int8_t* const> rows, size_t tags, int8_t* merged) {
  const Lanes d;
  const auto sum_at = [&](size_t i) HWY_ATTR {
    Vector sum = hn::Zero(d);
    for (const int8_t* row : rows) sum = hn::Add(sum, widen(row + i));
    return sum;
  };
  const Vector lowest = hn::Set(d, INT16_MIN);
  Vector top = lowest;
  for (size_t i = 0; i < tags; i += hn::Lanes(d)) {
    top = hn::Max(
        top, hn::IfThenElse(hn::FirstN(d, std::min(tags - i, hn::Lanes(d))), sum_at(i), lowest));
  }
  const Vector shift = hn::Sub(hn::Set(d, INT8_MAX), hn::MaxOfLanes(d, top));
  for (size_t i = 0; i < tag_stride(tags); i += hn::Lanes(d)) {
    hn::StoreU(hn::DemoteTo(Bytes(), hn::Add(sum_at(i), shift)), Bytes(), merged + i);
  }
}

// table(t, j) = max over i of table(t - 1, i) + step(i, j), plus score(t, j), less table(t - 1, 0)
// The last term keeps the values small.
HWY_INLINE void fill_table(const TagChain& chain, size_t stride, size_t sources,
                           const int16_t* scores, size_t steps, int16_t* table) {
  const Lanes d;
  const int16_t* out_of = chain.out_of(0);
  for (size_t j = 0; j < stride; j += hn::Lanes(d)) {
    hn::Store(hn::Add(hn::Load(d, chain.out_of(stride) + j), hn::Load(d, scores + j)), d,
              table + j);
  }
  for (size_t t = 1; t < steps; ++t, table += stride) {
    for (size_t j = 0; j < stride; j += hn::Lanes(d)) {
      const auto through = [&](size_t i) HWY_ATTR {
        return hn::SaturatedAdd(hn::Set(d, table[i]), hn::Load(d, out_of + i * stride + j));
      };
      const auto best_of_four = [&](size_t i) HWY_ATTR {
        return hn::Max(hn::Max(through(i), through(i + 1)),
                       hn::Max(through(i + 2), through(i + 3)));
      };
      Vector best = best_of_four(0);
      for (size_t i = 4; i < sources; i += 4) best = hn::Max(best, best_of_four(i));
      const Vector own = hn::Sub(hn::Load(d, scores + t * stride + j), hn::Set(d, table[0]));
      hn::Store(hn::Add(best, own), d, table + stride + j);
    }
  }
}

// The table holds each maximum, so its argument is the first tag that reaches it.
HWY_INLINE void trace_back(const TagChain& chain, size_t stride, const int16_t* scores,
                           size_t steps, const int16_t* table, int32_t* path) {
  const Lanes d;
  const int16_t* row = table + (steps - 1) * stride;
  const int16_t* ends = chain.into(stride);
  size_t tag = 0;
  for (size_t i = 1; i < chain.tags(); ++i) tag = row[i] + ends[i] > row[tag] + ends[tag] ? i : tag;
  const int16_t* into = chain.into(0);
  for (size_t t = steps - 1; t > 0; --t, row -= stride) {
    path[t] = static_cast<int32_t>(tag);
    const int16_t* before = row - stride;
    const Vector best =
        hn::Set(d, static_cast<int16_t>(row[tag] - scores[t * stride + tag] + before[0]));
    const int16_t* steps_in = into + tag * stride;
    for (size_t i = 0; i < stride; i += hn::Lanes(d)) {
      const Vector reached = hn::Add(hn::Load(d, before + i), hn::Load(d, steps_in + i));
      const intptr_t lane = hn::FindFirstTrue(d, hn::Eq(reached, best));
      if (lane < 0) continue;
      tag = i + static_cast<size_t>(lane);
      break;
    }
  }
  path[0] = static_cast<int32_t>(tag);
}

void decode(const TagChain& chain, const int16_t* scores, size_t steps, int16_t* table,
            int32_t* path) {
  // With constant sizes, the steps of a small tag set stay in registers.
  constexpr size_t kSmall = tag_stride(1);
  if (chain.stride() == kSmall) {
    fill_table(chain, kSmall, kSmall, scores, steps, table);
    trace_back(chain, kSmall, scores, steps, table, path);
  } else {
    fill_table(chain, chain.stride(), round_up(chain.tags(), 4), scores, steps, table);
    trace_back(chain, chain.stride(), scores, steps, table, path);
  }
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(sum_rows);
HWY_EXPORT(merge_rows);
HWY_EXPORT(decode);

void sum_tag_rows(const WordRows* words, size_t steps, size_t stride, int16_t* scores) {
  HWY_DYNAMIC_DISPATCH(sum_rows)(words, steps, stride, scores);
}

void merge_tag_rows(std::span<const int8_t* const> rows, size_t tags, int8_t* merged) {
  HWY_DYNAMIC_DISPATCH(merge_rows)(rows, tags, merged);
}

void best_tags(const TagChain& chain, const int16_t* scores, size_t steps, int16_t* table,
               int32_t* path) {
  HWY_DYNAMIC_DISPATCH(decode)(chain, scores, steps, table, path);
}

TagChain::TagChain(std::span<const int16_t> steps, size_t tags)
    : tags_(tags), out_of_((stride() + 1) * stride()), into_(out_of_.size()) {
  // No path goes on from the padding of a row.
  std::fill(out_of_.data() + tags * stride(), out_of_.data() + stride() * stride(), INT16_MIN);
  for (size_t a = 0; a <= tags; ++a) {
    const size_t row = (a == tags ? stride() : a) * stride();
    for (size_t b = 0; b < tags; ++b) {
      out_of_[row + b] = steps[a * (tags + 1) + b];
      into_[row + b] = steps[b * (tags + 1) + a];
    }
  }
}

}  // namespace hmm
#endif
