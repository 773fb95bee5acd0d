// The memory of the trellis algorithms. It only grows, so a warm call allocates nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/aligned.h"
#include "kernels/dense.h"
#include "kernels/rows.h"

namespace hmm {

// What the way back needs of a block that the way out has left in memory.
struct KeptBlock {
  ScoreRows scaled;
  Piece piece;
};

// A path that leaves a better one at `step`, for `state` and the best way to it.
struct Detour {
  double score = 0;
  size_t parent = 0;
  size_t step = 0;
  int32_t state = 0;
};

struct TrellisScratch {
  // If set, it is called before each block is scored, and may throw to cancel the work.
  std::function<void()> poll;

  // For one block at a time.
  std::vector<int32_t> identity;  // 0, 1, 2, ...
  std::vector<Piece> pieces;
  Scratch<double> source;  // for the score source
  Scratch<double> logs, entry, seam, wide, posteriors, ratios;

  // For one call.
  std::vector<KeptBlock> kept;
  std::vector<Detour> detours;
  Scratch<double> blocks, checkpoints, rows, dense_counts, term_counts, table;
  Scratch<bool> flags;
  Scratch<uint16_t> pointers;
};

}  // namespace hmm
