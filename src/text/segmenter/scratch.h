// The memory that segmenting works in. It only grows, so a warm call allocates nothing.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <vector>

#include "base/aligned.h"
#include "text/segmenter/block.h"
#include "text/segmenter/scorer.h"
#include "text/segmenter/user_words.h"

namespace hmm {

// What follows a token.
enum class Break : uint8_t {
  kNone,
  kSafe,    // segmenting may stop and start again here, and give the same tokens
  kForced,  // the same, but only because the text had gone on too long without a safe break
};

struct SegmenterScratch {
  // Makes room for a block of this many steps.
  void reserve(size_t count) {
    if (count <= capacity && capacity > 0) [[likely]]
      return;
    capacity = 0;
    count = std::bit_ceil(count);
    steps.reserve(count);
    scores.reserve(count + 2 * kScoreMargin);
    lengths.reserve(count + 2 * kScoreMargin);
    const size_t padded = count + kStepPadding;
    uint32_t* const numbers = scorer_numbers.reserve(3 * padded);
    scorer = {numbers, numbers + padded, numbers + 2 * padded};
    paths.reserve(bmes_chunks(count));
    ends.reserve(Cuts::words_for(count) + 1);
    capacity = count;
  }

  size_t capacity = 0;
  StepScratch steps;
  Scratch<ScorePair> scores;
  Scratch<WordLengths> lengths;
  Scratch<uint32_t> scorer_numbers;
  ScorerScratch scorer{};
  Scratch<BmesPaths> paths;
  Scratch<uint64_t> ends;

  Scratch<hmm_token> spare_tokens;  // for a block that may not fit the caller's buffer
  Scratch<uint32_t> token_parts;
  UserScratch user;

  std::vector<hmm_token> words;  // the result of Segmenter::words
  std::vector<Break> breaks;
};

}  // namespace hmm
