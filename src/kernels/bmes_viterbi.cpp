// The chain reads the same backwards, with B and E exchanged. So one lane walks from each end, by
// the same recurrence, and they meet in the middle in half the time:
//   B' = max(E, S) + cut                    M' = max(B, M)
//   S' = max(E, S + SS) + cut + alone       E' = max(B + BE, M)
#include "kernels/bmes_viterbi.h"

#include <array>
#include <bit>
#include <cstring>

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/bmes_viterbi.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Forward, then backward. These are the compiler's vectors, as not all of Highway's targets have
// two lanes. Sums are unsigned, so that the scores of a damaged model wrap and do no harm.
using Both = uint64_t __attribute__((vector_size(16)));
using SignedBoth = int64_t __attribute__((vector_size(16)));

// A state holds its score above its path, so taking the larger of two takes the path along, and no
// back-pointer is stored. From the lowest bit up, a path is:
//   2 bits    the state from which it entered this chunk
//   28 bits   a bit for each of the chunk's gaps that it cuts, in the order of the text
//   2 bits    going backward, the rank of its earlier chunks, which lie later in the text
// Later gaps thus always weigh more, and a tie falls the same way wherever the lanes meet.
constexpr uint64_t kPathMask = UINT32_MAX;
constexpr unsigned kGapShift = 2;
constexpr unsigned kRankShift = kGapShift + kBmesChunk;

// Bit 0: cut on the side that the lane came from. Bit 1: cut on the other.
enum State : uint8_t { kMiddle, kBegin, kEnd, kSingle };
using States = std::array<Both, 4>;

constexpr std::array<std::array<uint64_t, 2>, kBmesChunk> gap_bits() {
  std::array<std::array<uint64_t, 2>, kBmesChunk> bits{};
  for (size_t i = 0; i < kBmesChunk; ++i) {
    bits[i] = {uint64_t{1} << (kGapShift + i), uint64_t{1} << (kRankShift - 1 - i)};
  }
  return bits;
}
alignas(Both) constexpr auto kGapBits = gap_bits();

constexpr uint64_t raised(int64_t score) { return static_cast<uint64_t>(score) << 32; }
constexpr int64_t lowered(uint64_t value) { return static_cast<int64_t>(value) >> 32; }
constexpr uint64_t cut_of(ScorePair scores) { return scores & ~kPathMask; }
constexpr uint64_t alone_of(ScorePair scores) { return (scores - kScoreBias) << 32; }

HWY_INLINE Both is_larger(Both a, Both b) { return Both(SignedBoth(a) > SignedBoth(b)); }

HWY_INLINE Both larger(Both a, Both b) {
  const hn::CappedTag<int64_t, 2> d;
  auto values = std::bit_cast<std::array<int64_t, 2>>(a);
  const auto others = std::bit_cast<std::array<int64_t, 2>>(b);
  for (size_t i = 0; i < values.size(); i += hn::MaxLanes(d)) {
    hn::StoreU(hn::Max(hn::LoadU(d, &values[i]), hn::LoadU(d, &others[i])), d, &values[i]);
  }
  return std::bit_cast<Both>(values);
}

// Takes `count` steps up from `forward` and down from `backward`.
HWY_INLINE void walk(const ScorePair* forward, const ScorePair* backward, size_t count,
                     BmesChain chain, States& states) {
  const Both begin_to_end = Both{} + raised(chain.begin_to_end);
  const Both single_to_single = Both{} + raised(chain.single_to_single);
  const Both alone_extra = single_to_single - raised(kScoreBias);
  auto [middle, begin, end, single] = states;
  // S gets its gain, with SS in it, at the start of the next step. That keeps the compiler from
  // putting the gain's own additions into the longest chain.
  Both single_gain = single_to_single;
  for (size_t i = 0; i < count; ++i, --backward) {
    single += single_gain;
    const Both after_word = larger(end, single - single_to_single);
    single = larger(end, single);
    end = larger(begin + begin_to_end, middle);
    middle = larger(begin, middle);
    const Both cut =
        (Both{forward[i], backward[1]} & ~kPathMask) | std::bit_cast<Both>(kGapBits[i]);
    begin = after_word + cut;
    single_gain = cut + (Both{forward[i], backward[0]} << 32) + alone_extra;
  }
  states = {middle, begin, end, single + (single_gain - single_to_single)};
}

// Gives each state an empty path, and takes the same from each score, which it returns.
HWY_INLINE int64_t start_chunk(States& states) {
  constexpr Both kRank{0, uint64_t{1} << kRankShift};
  const Both level = states[kSingle] & ~kPathMask;
  States fresh;  // NOLINT(*-member-init)
  HMM_UNROLL
  for (size_t state = 0; state < states.size(); ++state) {
    fresh[state] = (states[state] & ~kPathMask) - level + state;
    HMM_UNROLL
    for (size_t lower = 0; lower < state; ++lower) {
      const Both wins = is_larger(states[lower] & kPathMask, states[state] & kPathMask) & kRank;
      fresh[lower] += wins;
      fresh[state] += kRank - wins;
    }
  }
  states = fresh;
  return lowered(level[0]) + lowered(level[1]);
}

constexpr size_t mirrored(size_t state) { return (state & 1) << 1 | state >> 1; }

// Both lanes have taken the same step, whose scores these are. Returns the best score, above the
// forward lane's state.
HWY_INLINE uint64_t meet(const States& states, ScorePair scores) {
  int64_t best = INT64_MIN;
  HMM_UNROLL
  for (size_t state = 0; state < states.size(); ++state) {
    const uint64_t twice = state == kSingle ? alone_of(scores) : 0;
    const uint64_t backward = states[mirrored(state)][1] & ~uint64_t{3};
    best =
        std::max(best, static_cast<int64_t>(cut_of(states[state][0]) + backward - twice + state));
  }
  return static_cast<uint64_t>(best);
}

HWY_INLINE void trace_back(const BmesPaths* paths, size_t last_chunk, size_t state, size_t steps,
                           uint64_t* ends) {
  const size_t gaps = steps / 2 * 2;
  const auto gaps_in = [](uint64_t path) { return (path >> kGapShift) % (1U << kBmesChunk); };
  uint64_t forward = paths[last_chunk].by_state[state][0];
  uint64_t backward = paths[last_chunk].by_state[mirrored(state)][1];
  const uint64_t last_end = uint64_t{1} << ((steps - 1) % 64);
  if (last_chunk == 0) {
    ends[0] =
        gaps_in(forward) | (gaps_in(backward) << kBmesChunk) >> (2 * kBmesChunk - gaps) | last_end;
    return;
  }
  std::fill_n(ends, (steps + 63) / 64, 0);
  ends[(steps - 1) / 64] = last_end;
  const auto add = [&](size_t first, uint64_t bits) {
    ends[first / 64] |= bits << (first % 64);
    ends[first / 64 + 1] |= bits >> 1 >> (63 - first % 64);
  };
  for (size_t chunk = last_chunk;; --chunk) {
    add(chunk * kBmesChunk, gaps_in(forward));
    add(gaps - (chunk + 1) * kBmesChunk, gaps_in(backward));
    if (chunk == 0) return;
    forward = paths[chunk - 1].by_state[forward & 3][0];
    backward = paths[chunk - 1].by_state[backward & 3][1];
  }
}

int64_t viterbi(const ScorePair* scores, size_t steps, BmesChain chain, BmesPaths* paths,
                uint64_t* ends) {
  // Each lane starts with its first step taken. If that would leave an odd number, the backward
  // one starts a step outside, and the cut that it then crosses is taken off the total.
  const size_t half = steps / 2;
  const bool is_outside = 2 * half == steps;
  const uint64_t never = raised(int64_t{-8} * kCertainCut);
  const uint64_t alone = raised(chain.single_to_single);
  States states{Both{never, never}, Both{cut_of(scores[0]), is_outside ? never : 0},
                Both{never, never},
                Both{cut_of(scores[0]) + alone_of(scores[0]) + alone,
                     is_outside ? 0 : alone_of(scores[2 * half]) + alone}};
  int64_t total = is_outside ? -lowered(scores[steps]) : 0;

  size_t chunk = 0;
  for (size_t done = 0;; ++chunk) {
    const size_t count = std::min(half - done, kBmesChunk);
    walk(scores + done + 1, scores + 2 * half - done - 1, count, chain, states);
    HMM_UNROLL
    for (size_t state = 0; state < states.size(); ++state) {
      std::memcpy(paths[chunk].by_state[state], &states[state], sizeof(Both));
    }
    done += count;
    if (done == half) break;
    total += start_chunk(states);
  }
  const uint64_t best = meet(states, scores[half]);
  trace_back(paths, chunk, best & 3, steps, ends);
  return total + lowered(best);
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(viterbi);

int64_t bmes_viterbi(const ScorePair* scores, size_t steps, BmesChain chain, BmesPaths* paths,
                     uint64_t* ends) {
  return HWY_DYNAMIC_DISPATCH(viterbi)(scores, steps, chain, paths, ends);
}

}  // namespace hmm
#endif
