// Fills each step's scores from a model's symbols, pairs and lexicon.
#pragma once

#include <cstddef>
#include <cstdint>

#include "text/scanner.h"
#include "text/segmenter_model.h"

namespace hmm {

// A walk down the lexicon that has matched steps [start, next).
struct TrieWalk {
  TrieLink link;
  uint16_t start;
  uint16_t next;
};

// Bit n - 1 is set if a word of n steps starts at this step.
using WordLengths = uint32_t;
inline constexpr size_t kMaxIndexedSteps = 32;

// Beyond one element for each step: before the first, and after the last.
inline constexpr size_t kScoreMargin = 2;

constexpr size_t walks_needed(size_t steps) { return steps * (kMaxLexiconWordLength - 2) + 2; }

// `scores` and `lengths` have kScoreMargin spare elements at each end; `lengths` may be null.
// Returns a bound on the number of lexicon words of over two steps.
size_t score_steps(const SegmenterModel& model, const Step* steps, size_t count, ScorePair* scores,
                   WordLengths* lengths, TrieWalk* walks);

}  // namespace hmm
