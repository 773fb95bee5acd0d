// No loop branches on what the tables hold, so their cache misses overlap.
#include "text/segmenter/scorer.h"

#include <utility>

#include "kernels/simd.h"
#include "text/segmenter/symbols.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/segmenter/scorer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

using Halves = hn::Rebind<uint32_t, Lanes64>;

// Loads from rows of kWidth numbers as though they lay end to end, from number kFirst on.
template <size_t kWidth, size_t kFirst, class D, class RowAt>
HWY_INLINE hn::Vec<D> load_rows(D d, const RowAt& row_at) {
  if constexpr (hn::MaxLanes(D()) <= kWidth) {
    return hn::LoadU(d,
                     reinterpret_cast<const uint64_t*>(row_at(kFirst / kWidth)) + kFirst % kWidth);
  } else {
    const hn::Half<D> half;
    return Combine(d, load_rows<kWidth, kFirst + hn::MaxLanes(D()) / 2>(half, row_at),
                   load_rows<kWidth, kFirst>(half, row_at));
  }
}

// The even and the odd numbers of two vectors' worth of rows.
template <size_t kWidth, size_t kFirst = 0, class RowAt>
HWY_INLINE Unzipped unzip_rows(const RowAt& row_at) {
  return unzip(load_rows<kWidth, kFirst>(Lanes64(), row_at),
               load_rows<kWidth, kFirst + kLanes64>(Lanes64(), row_at));
}

// Moves a series of vectors one lane later.
class Delay {
 public:
  explicit Delay(uint64_t first) : held_(hn::Set(Lanes64(), first)) {}

  HWY_INLINE Vector64 operator()(Vector64 values) {
    const Vector64 rotated = rotate_up(values);
    const Vector64 delayed = hn::IfThenElse(hn::FirstN(Lanes64(), 1), held_, rotated);
    held_ = rotated;
    return delayed;
  }

 private:
  Vector64 held_;
};

HWY_INLINE Vector64 ids_of(const Step* steps) {
  return load_unzipped(reinterpret_cast<const uint64_t*>(steps)).odd & hn::Set(Lanes64(), 0xFFFF);
}

// What the pairs that end with these steps add to steps i - 1, i and i + 1, and their links.
struct PairScores {
  Vector64 first, second, after, link;
};

HWY_INLINE PairScores unpack_pairs(Vector64 weights, Vector64 rest) {
  const Lanes64 d;
  const Vector64 halves = hn::Set(d, PairSlot::kHalves);
  return {weights & halves, hn::ShiftRight<16>(weights) & halves,
          hn::ShiftLeft<32>(rest & hn::Set(d, 0xFFFF)), hn::ShiftRight<32>(rest)};
}

HWY_INLINE PairScores no_pairs() {
  return unpack_pairs(hn::Set(Lanes64(), PairSlot{}.weights), hn::Set(Lanes64(), PairSlot::kBias));
}

// A slot that names another second symbol belongs to another pair.
HWY_INLINE PairScores read_pairs(const PairSlot* pairs, const Step* steps) {
  const Lanes64 d;
  const auto [weights, rest] = unzip_rows<2>([&](size_t i) { return pairs + steps[i].pair_slot; });
  const auto found = (hn::ShiftRight<16>(rest) & hn::Set(d, 0xFFFF)) == ids_of(steps);
  return unpack_pairs(hn::IfThenElse(found, weights, hn::Set(d, PairSlot{}.weights)),
                      hn::IfThenElse(found, rest, hn::Set(d, PairSlot::kBias)));
}

// Starts a walk at each pair that may begin a longer word. The first pair ends with step `step`.
HWY_INLINE TrieWalk* start_walks(Vector64 links, const Step* steps, size_t step, size_t count,
                                 TrieWalk* walks) {
  const Lanes64 d;
  const Vector64 next_ids = ids_of(steps + step + 1);
  const auto may_go_on = hn::TestBit(links >> (next_ids & hn::Set(d, 7)), hn::Set(d, 1));
  const Vector64 nodes = hn::ShiftRight<TrieLink::kBaseShift>(links) + next_ids;
  const Vector64 next_steps = hn::Iota(d, 1) + hn::Set(d, step);
  return walks + store_chosen(nodes | hn::ShiftLeft<32>(next_steps),
                              bits_of(may_go_on, count - step), walks);
}

// Adds each symbol's scores and those of the pair that it ends; a step's sum is complete once the
// next symbol is in. Returns the end of the walks.
template <bool kWantPairs, bool kWantLengths>
HWY_INLINE TrieWalk* score_symbols(const SegmenterModel& model, const Step* steps, size_t count,
                                   ScorePair* scores, WordLengths* lengths, TrieWalk* walks) {
  const Lanes64 d;
  const SymbolScores& edge = model.symbol_scores[kEdgeId];
  Delay third(edge[3]);
  Delay second(edge[2] + PairSlot{}.after());
  Delay first(0);
  const SymbolScores* const symbols = model.symbol_scores.data();
  const PairSlot* const pairs = model.pairs.data();
  for (size_t step = 0; step <= count; step += kLanes64) {
    const auto symbol_at = [&](size_t i) { return symbols + steps[step + i].info.id(); };
    const Unzipped front = unzip_rows<4>(symbol_at);
    const Unzipped back = unzip_rows<4, 2 * kLanes64>(symbol_at);
    const auto [to_previous, to_next] = unzip(front.even, back.even);
    const auto [to_own, to_last] = unzip(front.odd, back.odd);
    const PairScores pair = kWantPairs ? read_pairs(pairs, steps + step) : no_pairs();
    const Vector64 sums =
        to_previous + pair.first +
        first(to_own + pair.second + second(to_next + pair.after + third(to_last)));
    hn::StoreU(sums, d, scores + step - 1);
    if constexpr (kWantPairs) {
      TrieWalk* const started =
          std::exchange(walks, start_walks(pair.link, steps, step, count, walks));
      // The first few nodes are fetched whether or not there are that many, as that needs no
      // branch.
      for (size_t i = 0; i < kLanes64 / 2; ++i)
        __builtin_prefetch(model.nodes.data() + static_cast<uint32_t>(started[i]));
    }
    if constexpr (kWantLengths) {
      const Vector64 is_word = hn::ShiftRight<TrieLink::kWordShift - 1>(pair.link) & hn::Set(d, 2);
      hn::StoreU(hn::TruncateTo(Halves(), is_word), Halves(), lengths + step - 1);
    }
  }
  return walks;
}

// Takes walks to their `length`th step, and keeps those that may go on.
template <bool kWantLengths>
HWY_INLINE TrieWalk* advance(const SegmenterModel& model, const Step* steps, ScorePair* scores,
                             WordLengths* lengths, size_t length, TrieWalk* const first,
                             const TrieWalk* end) {
  const TrieNode* const nodes = model.nodes.data();
  const WordScores* const classes = model.word_scores.data();
  TrieWalk* kept = first;
  for (const TrieWalk* walk = first; walk != end; ++walk) {
    const auto last = static_cast<size_t>(*walk >> 32);
    const TrieNode* const slot = nodes + static_cast<uint32_t>(*walk);
    // The hint asks for a conditional move.
    const bool found =
        __builtin_expect_with_probability(slot->id == steps[last].info.id(), 1, 0.5) != 0;
    const TrieNode node = *(found ? slot : nodes);

    const uint32_t next_id = steps[last + 1].info.id();
    const uint32_t next_node = node.link.base() + next_id;
    __builtin_prefetch(nodes + next_node);
    *kept = next_node | uint64_t{last + 1} << 32;
    kept += node.link.may_lead_to(next_id);

    const WordScores& word = classes[node.value];
    const size_t start = last + 1 - length;
    scores[start] += word.first;
    scores[start + 1] += word.second;
    for (size_t i = 2; i + 1 < length; ++i) scores[start + i] += word.middle;
    scores[last] += word.last;
    scores[last + 1] += word.after;
    if constexpr (kWantLengths) lengths[start] |= node.link.is_word() << (length - 1);
  }
  return kept;
}

template <bool kWantLengths>
size_t score_in_context(const SegmenterModel& model, const Step* steps, size_t count,
                        ScorePair* scores, WordLengths* lengths, TrieWalk* walks) {
  TrieWalk* end = score_symbols<true, kWantLengths>(model, steps, count, scores, lengths, walks);
  auto tried = static_cast<size_t>(end - walks);
  end = advance<kWantLengths>(model, steps, scores, lengths, 3, walks, end);
  tried += static_cast<size_t>(end - walks);
  end = advance<kWantLengths>(model, steps, scores, lengths, 4, walks, end);
  for (size_t length = 5; length <= kMaxLexiconWordLength && end != walks; ++length) {
    tried += static_cast<size_t>(end - walks);
    end = advance<kWantLengths>(model, steps, scores, lengths, length, walks, end);
  }
  return tried;
}

size_t score(const SegmenterModel& model, const Step* steps, size_t count, ScorePair* scores,
             WordLengths* lengths, TrieWalk* walks) {
  if (lengths != nullptr)
    return score_in_context<true>(model, steps, count, scores, lengths, walks);
  if (model.has_context)
    return score_in_context<false>(model, steps, count, scores, lengths, walks);
  score_symbols<false, false>(model, steps, count, scores, lengths, walks);
  return 0;
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(score);

size_t score_steps(const SegmenterModel& model, const Step* steps, size_t count, ScorePair* scores,
                   WordLengths* lengths, TrieWalk* walks) {
  return HWY_DYNAMIC_DISPATCH(score)(model, steps, count, scores, lengths, walks);
}

}  // namespace hmm
#endif
