// Turns a block's steps and cuts into the tokens of each mode.
#pragma once

#include <hmm/hmm.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "text/segmenter/block.h"

namespace hmm {

inline constexpr size_t kPartsPerToken = 2;
struct TokenRoom {
  hmm_token* tokens;
  uint32_t* parts;  // scratch: kPartsPerToken for each token
  size_t capacity;  // token_bound()
};

struct WrittenTokens {
  size_t count;
  std::span<const uint32_t> changed;  // the tokens whose term may differ from their text
};

// A writer may store a vector of tokens past its last.
inline size_t token_bound(const Block& block, hmm_mode mode) {
  constexpr size_t kSpare = 17;
  return (mode == HMM_MODE_INDEX ? 2 * block.count + block.long_words : block.count) + kSpare;
}

// Adds the words of the best path to those that the block's index holds.
void index_best_path(Block& block);

// Adds each two adjacent Han characters.
void index_han_pairs(const Block& block);

// `flags` are HMM_TEXT_ ones. `position` is that of the block's first unit. The tokens have no
// terms yet.
WrittenTokens write_tokens(const Block& block, hmm_mode mode, uint32_t flags, uint32_t position,
                           const TokenRoom& room);

}  // namespace hmm
