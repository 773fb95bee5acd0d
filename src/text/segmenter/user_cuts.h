// Changes the model's best path to follow a user's dictionary.
#pragma once

#include <span>

#include "text/segmenter/block.h"
#include "text/segmenter/user_words.h"

namespace hmm {

// Reorders `matches`, and changes the block's cuts and scores.
// The order of precedence is set out in docs/dictionaries.md.
void apply_user_matches(const SegmenterModel& model, std::span<UserMatch> matches, Block& block);

}  // namespace hmm
