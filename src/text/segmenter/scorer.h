// Fills each step's scores from a model's symbols, pairs and lexicon.
#pragma once

#include <cstddef>
#include <cstdint>

#include "text/segmenter/model.h"
#include "text/segmenter/scanner.h"

namespace hmm {

// A walk down the lexicon: the node to try next, in the low half, and the step that it must match.
using TrieWalk = uint64_t;

// Bit n - 1 is set if a word of n steps starts at this step.
using WordLengths = uint32_t;
inline constexpr size_t kMaxIndexedSteps = 32;

// Beyond one element for each step: before the first, and after the last.
inline constexpr size_t kScoreMargin = 16;

// The three arrays have kScoreMargin spare elements at each end; `lengths` may be null.
// Returns a bound on the number of lexicon words of over two steps.
size_t score_steps(const SegmenterModel& model, const Step* steps, size_t count, ScorePair* scores,
                   WordLengths* lengths, TrieWalk* walks);

}  // namespace hmm
