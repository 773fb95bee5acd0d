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

constexpr size_t kSmallStride = tag_stride(1);
constexpr int kOriginBits = TagChain::kOriginBits;
constexpr int32_t kOriginMask = TagChain::kOriginMask;

// Every stride is a whole number of these.
using Narrow = hn::CappedTag<int16_t, 16>;
using Wide = hn::CappedTag<int32_t, 16>;

template <class D>
HWY_INLINE hn::Vec<D> widen(D d, const int8_t* row) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<int8_t, D>(), row));
}

// `d` has 16-bit lanes.
template <class D>
HWY_INLINE hn::Vec<D> sum_for_word(D d, const WordRows* word, size_t stride, size_t tag) {
  const auto both = [&](const int8_t* earlier, const int8_t* later) HWY_ATTR {
    return hn::Add(widen(d, earlier + stride + tag), widen(d, later + tag));
  };
  return hn::Add(widen(d, word->own + tag),
                 hn::Add(both(word[-1].context, word[1].context), both(word->pair, word[1].pair)));
}

void sum_rows(const WordRows* words, size_t steps, size_t stride, int16_t* scores) {
  const Narrow d;
  for (size_t t = 0; t < steps; ++t) {
    for (size_t tag = 0; tag < stride; tag += hn::Lanes(d)) {
      hn::Store(sum_for_word(d, words + t, stride, tag), d, scores + t * stride + tag);
    }
  }
}

void merge_rows(std::span<const int8_t* const> rows, size_t tags, int8_t* merged) {
  const Narrow d;
  const hn::Rebind<int8_t, Narrow> bytes;
  using Vector = hn::Vec<Narrow>;
  const auto sum_at = [&](size_t i) HWY_ATTR {
    Vector sum = hn::Zero(d);
    for (const int8_t* row : rows) sum = hn::Add(sum, widen(d, row + i));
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
    hn::StoreU(hn::DemoteTo(bytes, hn::Add(sum_at(i), shift)), bytes, merged + i);
  }
}

HWY_INLINE hn::Vec<Wide> load_scores(const int16_t* scores, size_t t, size_t stride, size_t tag) {
  return hn::PromoteTo(Wide(), hn::Load(hn::Rebind<int16_t, Wide>(), scores + t * stride + tag));
}

HWY_INLINE hn::Vec<Wide> load_scores(const WordRows* words, size_t t, size_t stride, size_t tag) {
  return hn::PromoteTo(Wide(), sum_for_word(hn::Rebind<int16_t, Wide>(), words + t, stride, tag));
}

// The maximum over i of before(i) + steps[i * stride + j], for one vector of j.
template <class Before>
HWY_INLINE hn::Vec<Wide> best_step(const Before& before, const int32_t* steps, size_t stride,
                                   size_t sources) {
  const auto through = [&](size_t i) HWY_ATTR {
    return hn::Add(before(i), hn::Load(Wide(), steps + i * stride));
  };
  const auto of_four = [&](size_t i) HWY_ATTR {
    return hn::Max(hn::Max(through(i), through(i + 1)), hn::Max(through(i + 2), through(i + 3)));
  };
  // The next word waits for this result, so the first maxima form a tree.
  auto best = hn::Max(hn::Max(of_four(0), of_four(4)), hn::Max(of_four(8), of_four(12)));
  for (size_t i = kSmallStride; i < sources; i += 4) best = hn::Max(best, of_four(i));
  return best;
}

HWY_INLINE void trace_back(const int32_t* deltas, const int32_t* ends, const int32_t* table,
                           size_t stride, size_t steps, int32_t* path) {
  const Wide d;
  auto last = hn::Set(d, INT32_MIN);
  for (size_t j = 0; j < stride; j += hn::Lanes(d)) {
    last = hn::Max(last, hn::Add(hn::Load(d, deltas + j), hn::Load(d, ends + j)));
  }
  auto tag = static_cast<uint32_t>(~hn::GetLane(hn::MaxOfLanes(d, last)) & kOriginMask);
  for (size_t t = steps - 1; t > 0; --t) {
    path[t] = static_cast<int32_t>(tag);
    tag = static_cast<uint32_t>((table + t * stride)[tag]);
  }
  path[0] = static_cast<int32_t>(tag);
}

// delta(t, j) = max over i of delta(t - 1, i) + step(i, j), plus score(t, j), less delta(t - 1, 0)
// The last term keeps the values small. Two rows of deltas follow the back-pointers in `table`.
template <class Scores>
HWY_INLINE void decode_with_sizes(const TagChain& chain, size_t stride, size_t sources,
                                  Scores scores, size_t steps, int32_t* table, int32_t* path) {
  const Wide d;
  const int32_t* packed = chain.packed();
  int32_t* before = table + steps * stride;
  int32_t* after = before + stride;
  auto delta = hn::Zero(d);
  for (size_t j = 0; j < stride; j += hn::Lanes(d)) {
    const auto own = hn::ShiftLeft<kOriginBits>(load_scores(scores, 0, stride, j));
    delta = hn::Add(hn::Load(d, packed + stride * stride + j), own);
    hn::Store(delta, d, before + j);
  }
  // Where a row is one vector, a shuffle has it sooner than a store and a load would.
  const auto delta_of = [&](size_t i) HWY_ATTR {
    if (hn::Lanes(d) != stride) return hn::Set(d, before[i]);
    return hn::TableLookupLanes(delta, hn::IndicesFromVec(d, hn::Set(d, static_cast<int32_t>(i))));
  };
  const auto origins = hn::Set(d, kOriginMask);
  for (size_t t = 1; t < steps; ++t, std::swap(before, after)) {
    for (size_t j = 0; j < stride; j += hn::Lanes(d)) {
      const auto own =
          hn::Sub(hn::ShiftLeft<kOriginBits>(load_scores(scores, t, stride, j)), delta_of(0));
      const auto best = best_step(delta_of, packed + j, stride, sources);
      delta = hn::AndNot(origins, hn::Add(best, own));
      hn::Store(delta, d, after + j);
      hn::Store(hn::AndNot(best, origins), d, table + t * stride + j);
    }
  }
  trace_back(before, packed + (stride + 1) * stride, table, stride, steps, path);
}

template <class Scores>
HWY_INLINE void decode(const TagChain& chain, Scores scores, size_t steps, int32_t* table,
                       int32_t* path) {
  // With constant sizes, the loops for a small tag set unroll.
  if (chain.stride() == kSmallStride) {
    decode_with_sizes(chain, kSmallStride, kSmallStride, scores, steps, table, path);
  } else {
    decode_with_sizes(chain, chain.stride(), chain.tags(), scores, steps, table, path);
  }
}

void decode_scores(const TagChain& chain, const int16_t* scores, size_t steps, int32_t* table,
                   int32_t* path) {
  decode(chain, scores, steps, table, path);
}

void decode_words(const TagChain& chain, const WordRows* words, size_t steps, int32_t* table,
                  int32_t* path) {
  decode(chain, words, steps, table, path);
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(sum_rows);
HWY_EXPORT(merge_rows);
HWY_EXPORT(decode_scores);
HWY_EXPORT(decode_words);

void sum_tag_rows(const WordRows* words, size_t steps, size_t stride, int16_t* scores) {
  HWY_DYNAMIC_DISPATCH(sum_rows)(words, steps, stride, scores);
}

void merge_tag_rows(std::span<const int8_t* const> rows, size_t tags, int8_t* merged) {
  HWY_DYNAMIC_DISPATCH(merge_rows)(rows, tags, merged);
}

void best_tags(const TagChain& chain, const int16_t* scores, size_t steps, int32_t* table,
               int32_t* path) {
  HWY_DYNAMIC_DISPATCH(decode_scores)(chain, scores, steps, table, path);
}

void best_tags(const TagChain& chain, const WordRows* words, size_t steps, int32_t* table,
               int32_t* path) {
  HWY_DYNAMIC_DISPATCH(decode_words)(chain, words, steps, table, path);
}

TagChain::TagChain(std::span<const int16_t> steps, size_t tags)
    : tags_(tags), packed_((stride() + 2) * stride()) {
  const auto pack = [&](size_t from, size_t to) {
    // No path goes on from the padding of a row.
    if (from >= tags) return INT32_MIN / 2;
    const int step = to <= tags ? steps[from * (tags + 1) + to] : 0;
    return step * (1 << kOriginBits) + kOriginMask - static_cast<int32_t>(from);
  };
  for (size_t from = 0; from < stride(); ++from) {
    for (size_t to = 0; to < stride(); ++to) packed_[from * stride() + to] = pack(from, to);
    packed_[(stride() + 1) * stride() + from] = pack(from, tags);
  }
  for (size_t to = 0; to < tags; ++to) {
    packed_[stride() * stride() + to] = steps[tags * (tags + 1) + to] * (1 << kOriginBits);
  }
}

}  // namespace hmm
#endif
