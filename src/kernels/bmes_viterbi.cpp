#include "kernels/bmes_viterbi.h"

namespace hmm {
namespace {

// Each state's register holds its score above its path, so taking the larger of two takes the path
// along, and no back-pointer is stored. Bit i + 1 is set if step i of the chunk is B or E, that is,
// cut on one side only; bit 0 tells the same of the step before the chunk. The latest bit weighs
// most, which gives ties to B over M and to E over S.
constexpr unsigned kPathBits = kBmesChunk + 1;
constexpr uint64_t kPathMask = (uint64_t{1} << kPathBits) - 1;

constexpr uint64_t raised(int64_t score) { return static_cast<uint64_t>(score) << kPathBits; }
constexpr int64_t lowered(uint64_t value) { return static_cast<int64_t>(value) >> kPathBits; }

// Unsigned sums, so that the scores of a damaged model wrap and do no harm.
uint64_t larger(uint64_t a, uint64_t b) {
  return static_cast<uint64_t>(std::max(static_cast<int64_t>(a), static_cast<int64_t>(b)));
}

// Bit i of the result is the parity of bits i to 31.
uint32_t suffix_parity(uint32_t bits) {
  for (unsigned shift = 1; shift < 32; shift *= 2) bits ^= bits >> shift;
  return bits;
}

// `path` is that of the last chunk, which ends in a cut.
void trace_back(uint64_t path, const BmesPaths* paths, size_t steps, uint64_t* ends) {
  uint32_t cut_after = ~uint32_t{0};
  uint64_t later = 0;
  for (size_t chunk = bmes_chunks(steps); chunk-- > 0;) {
    const auto one_sided = static_cast<uint32_t>(path >> 1);
    const uint32_t cuts_before = suffix_parity(one_sided) ^ cut_after;
    const uint32_t cuts_after = cuts_before ^ one_sided;
    later = later << kBmesChunk | cuts_after;
    ends[chunk / 2] = later;
    cut_after = 0 - (cuts_before & 1);
    path = paths[chunk].by_state[cuts_before & 1][path & 1];
  }
  ends[(steps - 1) / 64] &= ~uint64_t{0} >> (63 - (steps - 1) % 64);
}

}  // namespace

//   B' = max(E, S) + cut                    M' = max(B, M)
//   S' = max(E, S + SS) + cut + alone       E' = max(B + BE, M)
int64_t bmes_viterbi(const ScorePair* scores, size_t steps, BmesChain chain, BmesPaths* paths,
                     uint64_t* ends) {
  const uint64_t begin_to_end = raised(chain.begin_to_end);
  const uint64_t single_to_single = raised(chain.single_to_single);
  uint64_t begin = raised(int64_t{-8} * kCertainCut);
  uint64_t middle = begin;
  uint64_t end = begin;
  uint64_t single = 0;
  int64_t total = 0;
  BmesPaths* saved = paths;
  for (const ScorePair* const last = scores + steps; scores != last;) {
    *saved++ = {{{middle, begin}, {single, end}}};
    const uint64_t level = single & ~kPathMask;
    total += lowered(level);
    begin = ((begin & ~kPathMask) - level) | 1;
    middle = (middle & ~kPathMask) - level;
    end = ((end & ~kPathMask) - level) | 1;
    single = 0;

    const ScorePair* const stop = scores + std::min<ptrdiff_t>(last - scores, kBmesChunk);
    for (uint64_t bit = 2; scores != stop; ++scores, bit += bit) {
      const uint64_t cut = (*scores << 1) & ~kPathMask;
      const uint64_t after_word = larger(end, single);
      single = larger(end, single + single_to_single) + (cut + (*scores << kPathBits));
      end = larger(begin + begin_to_end, middle) + bit;
      middle = larger(begin, middle);
      begin = after_word + (cut + bit);
    }
  }
  const uint64_t best = larger(end, single + single_to_single);
  trace_back(best, paths, steps, ends);
  return total + lowered(best);
}

}  // namespace hmm
