// Fills each step's scores from a model's symbols, pairs and lexicon.
#pragma once

#include <cstddef>
#include <cstdint>

#include "text/segmenter/block.h"
#include "text/segmenter/model.h"

namespace hmm {

// Each array has an element for each step, and kStepPadding more.
struct ScorerScratch {
  uint32_t* pair_offsets;  // in bytes: of the slot for the step before and this one
  // Walks down the lexicon: the node to try next, and the step that it must match.
  uint32_t* walk_nodes;
  uint32_t* walk_steps;
};

// Whether scoring this block reads the slots of its pairs.
inline bool needs_pairs(const SegmenterModel& model, const Block& block) {
  return block.lengths != nullptr || model.has_context;
}

// Comes first if pairs are needed. Their slots then arrive in the cache while other work is done.
void locate_pairs(const SegmenterModel& model, const Block& block, const ScorerScratch& scratch);

// Fills in the block's scores, and its lengths and long_words if it has them.
void score_steps(const SegmenterModel& model, Block& block, const ScorerScratch& scratch);

}  // namespace hmm
