// A chain, the scores that it is to explain, and the memory to do it in.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "kernels/rows.h"
#include "trellis/batch.h"
#include "trellis/chain.h"
#include "trellis/scratch.h"

namespace hmm {

// log P(observation | state) for any run of steps of the flat data.
class ScoreSource {
 public:
  ScoreSource() = default;
  ScoreSource(const ScoreSource&) = delete;
  ScoreSource& operator=(const ScoreSource&) = delete;
  virtual ~ScoreSource() = default;

  // Writes padded rows, never NaN or +infinity. `memo` is null, or takes memo_width() for each
  // step.
  virtual void write_logs(size_t first, size_t steps, double* rows, double* memo) const = 0;

  [[nodiscard]] virtual size_t memo_width() const { return 0; }

  // The rows from step 0 on, if they are in a table already.
  [[nodiscard]] virtual std::optional<SymbolRows> table() const { return std::nullopt; }
};

// Consecutive steps of the flat data.
struct Span {
  size_t first = 0;
  size_t steps = 0;

  [[nodiscard]] size_t blocks(size_t block_steps) const {
    return (steps + block_steps - 1) / block_steps;
  }
  [[nodiscard]] Span block(size_t index, size_t block_steps) const {
    return {first + index * block_steps, std::min(block_steps, steps - index * block_steps)};
  }
};

// Pauses a shortcut that has not paid, for more blocks each time.
class Shortcut {
 public:
  bool is_worth_a_try() {
    if (pause_ == 0) return true;
    --pause_;
    return false;
  }

  void record(bool paid) {
    pause_ = last_pause_ = paid ? 0 : std::min<size_t>(4 * last_pause_ + 3, 255);
  }

 private:
  size_t pause_ = 0;
  size_t last_pause_ = 0;
};

class Job {
 public:
  Job(const Chain& of, const ScoreSource& scores, TrellisScratch& memory)
      : chain(of), source(scores), scratch(memory), table(scores.table()) {}

  // The rows last until the next call.
  ScoreRows logs(Span span, double* memo = nullptr) const;

  // Steps in a block whose tables stay in cache.
  [[nodiscard]] size_t block_steps() const;

  // The same where each block has a cost of its own. Given the length of a sequence that needs
  // checkpoints, it is enough that they take no more room than a block.
  [[nodiscard]] size_t long_block_steps(size_t length) const;

  // For forward and backward, whose wide kernels gain nothing from long blocks.
  [[nodiscard]] size_t sum_block_steps(size_t length = 0) const;

  // Calls use(step within the span, log row) for each step, or from the last if `backwards`.
  template <class Use>
  void for_each_row(Span span, const Use& use, bool backwards = false) const {
    const size_t size = block_steps();
    const size_t blocks = span.blocks(size);
    for (size_t b = 0; b < blocks; ++b) {
      const Span block = span.block(backwards ? blocks - 1 - b : b, size);
      const ScoreRows rows = logs(block);
      for (size_t i = 0; i < block.steps; ++i) {
        const size_t t = backwards ? block.steps - 1 - i : i;
        use(block.first - span.first + t, rows.row(t, chain.stride()));
      }
    }
  }

  // Calls tile(part, index of its first sequence) for runs of short sequences, which are scored and
  // run together, and alone(span, index) for each long one.
  template <class Tile, class Alone>
  void split(Batch batch, const Tile& tile, const Alone& alone) const {
    for (size_t index = 0; index < batch.count;) {
      const size_t end = tile_end(batch, index);
      if (end > index) {
        tile(batch.part(index, end), index);
        index = end;
      } else {
        alone(Span{batch.first(index), batch.length(index)}, index);
        ++index;
      }
    }
  }

  // A piece for each sequence of a tile, until the next call.
  [[nodiscard]] std::span<Piece> pieces(Batch tile) const;

  const Chain& chain;
  const ScoreSource& source;
  TrellisScratch& scratch;
  const std::optional<SymbolRows> table;
  mutable Shortcut scaling;   // see kernels/scaled.h
  mutable Shortcut guessing;  // see parts.h

 private:
  [[nodiscard]] size_t tile_end(Batch batch, size_t from) const;
};

inline Span span_of(Batch batch) {
  return {batch.first(0), batch.first(batch.count) - batch.first(0)};
}

}  // namespace hmm
