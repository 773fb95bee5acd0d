// Running four sequences at once, which hides each one's latency and reads the matrix a quarter
// as often.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "kernels/dense.h"

namespace hmm {

// A piece under way: the latest step that is done, and how many are left.
struct Cursor {
  Piece* piece = nullptr;
  size_t step = 0;
  size_t left = 0;
};

// Takes each piece through a recurrence, which has:
//   kDirection                      +1 or -1
//   start(piece)                    does the first step in that direction
//   advance<kCount>(cursors, steps) does further steps of kCount pieces, and may skip one
template <class Recurrence>
void interleave(std::span<Piece> pieces, const Recurrence& recurrence) {
  constexpr size_t kTogether = 4;
  constexpr size_t kStepsBetweenChecks = 128;
  const auto move = [](Cursor& cursor, size_t steps) {
    cursor.step += steps * static_cast<size_t>(Recurrence::kDirection);
    cursor.left = cursor.piece->skipped ? 0 : cursor.left - steps;
  };
  std::array<Cursor, kTogether> cursors;
  size_t active = 0;
  for (Piece& piece : pieces) {
    if (piece.steps == 0 || piece.skipped) continue;
    recurrence.start(piece);
    if (piece.steps == 1 || piece.skipped) continue;
    cursors[active++] = {&piece, Recurrence::kDirection > 0 ? piece.first : piece.last(),
                         piece.steps - 1};
    while (active == kTogether) {
      size_t steps = kStepsBetweenChecks;
      for (const Cursor& cursor : cursors) steps = std::min(steps, cursor.left);
      recurrence.template advance<kTogether>(cursors.data(), steps);
      active = 0;
      for (Cursor cursor : cursors) {
        move(cursor, steps);
        if (cursor.left > 0) cursors[active++] = cursor;
      }
    }
  }
  for (Cursor& cursor : std::span(cursors).first(active)) {
    while (cursor.left > 0) {
      const size_t steps = std::min(cursor.left, kStepsBetweenChecks);
      recurrence.template advance<1>(&cursor, steps);
      move(cursor, steps);
    }
  }
}

}  // namespace hmm
