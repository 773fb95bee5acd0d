// Viterbi for the four-state BMES chain, in integers.
//
// A state is a pair of choices: whether the text is cut before the step, and whether after it
// (B = 10, M = 00, E = 01, S = 11). Any emission row and all but two transition weights therefore
// reduce to two numbers a step: the gain from a cut before it, and from its being a word alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace hmm {

// Both numbers in one word, so that one addition sums both: cut * 2^32 + alone.
using ScorePair = uint64_t;

constexpr ScorePair score_pair(int64_t cut, int64_t alone) {
  return (static_cast<uint64_t>(cut) << 32) + static_cast<uint64_t>(alone);
}
constexpr int32_t alone_score(ScorePair pair) { return static_cast<int32_t>(pair); }
constexpr int32_t cut_score(ScorePair pair) {
  return static_cast<int32_t>((pair + (uint64_t{1} << 31)) >> 32);
}

// The kernel takes each step's pair with this added, which keeps the halves from borrowing.
inline constexpr ScorePair kScoreBias = uint64_t{1} << 31;

// A cut score that no other outweighs. The scores of one step must sum to under four times this.
inline constexpr int32_t kCertainCut = 1 << 23;

// What is left of the transitions.
struct BmesChain {
  int32_t begin_to_end = 0;
  int32_t single_to_single = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & begin_to_end & single_to_single;
  }
};

// The steps that the kernel takes from each end before it sets their paths aside.
inline constexpr size_t kBmesChunk = 28;

// The paths of one chunk from each end, by the state that they reach.
struct BmesPaths {
  uint64_t by_state[4][2];  // NOLINT(*-avoid-c-arrays)
};

constexpr size_t bmes_chunks(size_t steps) { return steps / (2 * kBmesChunk) + 1; }

// Finds the best path through `steps` > 0 steps that stand between two single-step words, and
// returns its score. `scores` holds those of the step after the last too, which add nothing.
// Bit i % 64 of ends[i / 64] is set if a word ends with step i; the bits past the last step are
// clear, and `ends` has a word to spare. `paths` has room for bmes_chunks(steps).
// Of two equal paths, the winner is the one that cuts the last gap where they differ.
int64_t bmes_viterbi(const ScorePair* scores, size_t steps, BmesChain chain, BmesPaths* paths,
                     uint64_t* ends);

}  // namespace hmm
