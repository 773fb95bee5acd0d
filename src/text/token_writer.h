// Turns a block's steps and cuts into the tokens of each mode.
#pragma once

#include <hmm/hmm.h>

#include <cstddef>
#include <cstdint>

#include "text/block.h"

namespace hmm {

// Has room for token_bound() tokens, and as many indices.
struct TokenRoom {
  hmm_token* tokens;
  uint32_t* changed;  // gets the indices of the tokens whose term may differ from their text
};

struct WrittenTokens {
  size_t count;
  size_t changed;
};

// A writer may store one token past its last.
inline size_t token_bound(const Block& block, hmm_mode mode) {
  return mode == HMM_MODE_INDEX ? 2 * block.count + block.long_words + 1 : block.count + 1;
}

// Adds the words of the best path to those that the block's index holds.
void index_best_path(Block& block);

// `position` is that of the block's first unit. The tokens have no terms yet.
WrittenTokens write_tokens(const Block& block, hmm_mode mode, bool omit_characters,
                           uint32_t position, TokenRoom room);

}  // namespace hmm
