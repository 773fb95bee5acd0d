// No loop branches on what the tables hold, so their cache misses overlap.
#include "text/segmenter/scorer.h"

#include <algorithm>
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

HWY_INLINE hn::Vec<Halves> ids_of(const CharInfo* infos) {
  return hn::LoadU(Halves(), numbers_of(infos)) & hn::Set(Halves(), 0xFFFF);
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
HWY_INLINE PairScores read_pairs(const PairSlot* pairs, const uint32_t* offsets,
                                 const CharInfo* infos) {
  const Lanes64 d;
  const auto [weights, rest] =
      unzip_rows<2>([&](size_t i) { return reinterpret_cast<const char*>(pairs) + offsets[i]; });
  const auto found =
      (hn::ShiftRight<16>(rest) & hn::Set(d, 0xFFFF)) == hn::PromoteTo(d, ids_of(infos));
  return unpack_pairs(hn::IfThenElse(found, weights, hn::Set(d, PairSlot{}.weights)),
                      hn::IfThenElse(found, rest, hn::Set(d, PairSlot::kBias)));
}

class Walks {
 public:
  HWY_INLINE Walks(const SegmenterModel& model, const ScorerScratch& scratch)
      : nodes_(model.nodes.data()),
        classes_(model.word_scores.data()),
        next_nodes_(scratch.walk_nodes),
        next_steps_(scratch.walk_steps) {}

  [[nodiscard]] size_t size() const { return size_; }

  // Starts one at each pair that may begin a longer word. The first pair ends with step `step`.
  HWY_INLINE void start(hn::Vec<Halves> links, const CharInfo* infos, size_t step) {
    const Halves d;
    const auto next_ids = ids_of(infos + step + 1);
    const auto going = static_cast<uint32_t>(
        bits_of(d, hn::TestBit(links >> (next_ids & hn::Set(d, 7)), hn::Set(d, 1))));
    uint32_t* const started = next_nodes_ + size_;
    const auto nodes = compress(d, hn::ShiftRight<TrieLink::kBaseShift>(links) + next_ids, going);
    hn::StoreU(nodes, d, started);
    size_ += store_chosen(d, hn::Iota(d, 1) + hn::Set(d, static_cast<uint32_t>(step)), going,
                          next_steps_ + size_);
    // Two nodes are fetched whether or not there are that many, as that needs no branch.
    __builtin_prefetch(nodes_ + hn::GetLane(nodes));
    if constexpr (kLanes64 > 2) __builtin_prefetch(nodes_ + started[1]);
  }

  // Takes each to its `length`th step, and keeps those that may go on.
  template <bool kWantLengths>
  HWY_INLINE void advance(const Block& block, size_t length) {
    const CharInfo* const infos = block.steps.infos;
    ScorePair* const scores = block.scores;
    WordLengths* const lengths = block.lengths;
    const size_t walks = std::exchange(size_, 0);
    for (size_t walk = 0; walk < walks; ++walk) {
      const size_t last = next_steps_[walk];
      const TrieNode* const slot = nodes_ + next_nodes_[walk];
      // The hint asks for a conditional move.
      const bool found =
          __builtin_expect_with_probability(slot->id == infos[last].id(), 1, 0.5) != 0;
      const TrieNode node = *(found ? slot : nodes_);

      const uint32_t next_id = infos[last + 1].id();
      const uint32_t next_node = node.link.base() + next_id;
      __builtin_prefetch(nodes_ + next_node);
      next_nodes_[size_] = next_node;
      next_steps_[size_] = static_cast<uint32_t>(last + 1);
      size_ += node.link.may_lead_to(next_id);

      const WordScores& word = classes_[node.value];
      const size_t start = last + 1 - length;
      scores[start] += word.first;
      scores[start + 1] += word.second;
      for (size_t i = 2; i + 1 < length; ++i) scores[start + i] += word.middle;
      scores[last] += word.last;
      scores[last + 1] += word.after;
      if constexpr (kWantLengths) lengths[start] |= node.link.is_word() << (length - 1);
    }
  }

 private:
  const TrieNode* nodes_;
  const WordScores* classes_;
  uint32_t* next_nodes_;
  uint32_t* next_steps_;
  size_t size_ = 0;
};

// Adds each symbol's scores and those of the pair that it ends; a step's sum is complete once the
// next symbol is in.
template <bool kWantPairs, bool kWantLengths>
HWY_INLINE void score_symbols(const SegmenterModel& model, const Block block,
                              const uint32_t* pair_offsets, Walks& walks) {
  const SymbolScores& edge = model.symbol_scores[kEdgeId];
  Delay<Lanes64> third(edge[3]);
  Delay<Lanes64> second(edge[2] + PairSlot{}.after());
  Delay<Lanes64> first(0);
  const SymbolScores* const symbols = model.symbol_scores.data();
  const PairSlot* const pairs = model.pairs.data();
  const CharInfo* const infos = block.steps.infos;
  for (size_t step = 0; step <= block.count; step += kLanes64) {
    const auto symbol_at = [&](size_t i) { return symbols + infos[step + i].id(); };
    const Unzipped front = unzip_rows<4>(symbol_at);
    const Unzipped back = unzip_rows<4, 2 * kLanes64>(symbol_at);
    const auto [to_previous, to_next] = unzip(front.even, back.even);
    const auto [to_own, to_last] = unzip(front.odd, back.odd);
    const PairScores pair =
        kWantPairs ? read_pairs(pairs, pair_offsets + step, infos + step) : no_pairs();
    const Vector64 sums =
        to_previous + pair.first +
        first(to_own + pair.second + second(to_next + pair.after + third(to_last)));
    hn::StoreU(sums, Lanes64(), block.scores + step - 1);
    const auto links = hn::TruncateTo(Halves(), pair.link);
    if constexpr (kWantPairs) walks.start(links, infos, step);
    if constexpr (kWantLengths) {
      hn::StoreU(hn::ShiftRight<TrieLink::kWordShift - 1>(links) & hn::Set(Halves(), 2), Halves(),
                 block.lengths + step - 1);
    }
  }
  block.scores[block.count] = kScoreBias;
}

template <bool kWantLengths>
HWY_INLINE void score_in_context(const SegmenterModel& model, Block& block,
                                 const ScorerScratch& scratch) {
  Walks walks(model, scratch);
  score_symbols<true, kWantLengths>(model, block, scratch.pair_offsets, walks);
  size_t tried = walks.size();
  walks.advance<kWantLengths>(block, 3);
  tried += walks.size();
  walks.advance<kWantLengths>(block, 4);
  for (size_t length = 5; length <= kMaxLexiconWordLength && walks.size() != 0; ++length) {
    tried += walks.size();
    walks.advance<kWantLengths>(block, length);
  }
  if constexpr (kWantLengths) block.long_words = tried;
}

void score(const SegmenterModel& model, Block& block, const ScorerScratch& scratch) {
  if (block.lengths != nullptr) {
    score_in_context<true>(model, block, scratch);
  } else if (model.has_context) {
    score_in_context<false>(model, block, scratch);
  } else {
    Walks none(model, scratch);
    score_symbols<false, false>(model, block, nullptr, none);
  }
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(score);

// A loop of its own, whose chains of loads are short, so that many are under way at once.
void locate_pairs(const SegmenterModel& model, const Block& block, const ScorerScratch& scratch) {
  constexpr size_t kGroup = 4;
  static_assert(kGroup <= kEdgeSteps);
  const PairIndex pairs = model.pair_index();
  const CharInfo* const infos = block.steps.infos;
  uint32_t* const offsets = scratch.pair_offsets;
  uint32_t previous_id = kEdgeId;
  size_t step = 0;
  for (const size_t count = block.count; step <= count;) {
    for (size_t i = 0; i < kGroup; ++i, ++step) {
      const uint32_t id = infos[step].id();
      const uint32_t offset = pairs.slot(previous_id, id) * uint32_t{sizeof(PairSlot)};
      __builtin_prefetch(reinterpret_cast<const char*>(pairs.slots) + offset);
      offsets[step] = offset;
      previous_id = id;
    }
  }
  std::fill_n(offsets + step, kEdgeSteps - kGroup, 0);
}

void score_steps(const SegmenterModel& model, Block& block, const ScorerScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(score)(model, block, scratch);
}

}  // namespace hmm
#endif
