// The memory that segmenting works in. It only grows, so a warm call allocates nothing.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <vector>

#include "base/aligned.h"
#include "text/segmenter/block.h"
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
    steps.reserve(count + kStepPadding);
    scores.reserve(count + 2 * kScoreMargin);
    lengths.reserve(count + 2 * kScoreMargin);
    walks.reserve(count + 2 * kScoreMargin);
    paths.reserve(bmes_chunks(count));
    ends.reserve(Cuts::words_for(count));
    capacity = count;
  }

  size_t capacity = 0;
  Scratch<Step> steps;
  Scratch<ScorePair> scores;
  Scratch<WordLengths> lengths;
  Scratch<TrieWalk> walks;
  Scratch<BmesPaths> paths;
  Scratch<uint64_t> ends;

  Scratch<hmm_token> spare_tokens;  // for a block that may not fit the caller's buffer
  Scratch<uint64_t> token_parts;
  UserScratch user;

  std::vector<hmm_token> words;  // the result of Segmenter::words
  std::vector<Break> breaks;
};

}  // namespace hmm
