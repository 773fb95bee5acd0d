// The forward pass over one block of steps: scaled where that is exact, and wide where it is not.
#pragma once

#include <cstddef>
#include <span>

#include "kernels/scaled.h"
#include "kernels/wide.h"
#include "trellis/job.h"

namespace hmm {

// A piece starts from a prediction for its first step: a wide row whose values are at most 1.
// Each piece chooses its kernel by itself, and is `skipped` afterwards if it took the wide one.
class ForwardBlock {
 public:
  // The doubles of `memory` that a block of so many steps needs.
  static size_t size(const Job& job, size_t steps, bool with_memo);

  // Lays the tables out in `memory`, which it does not touch.
  ForwardBlock(const Job& job, Span span, double* memory, bool with_memo);

  // In the job's own memory, which the next block takes over.
  ForwardBlock(const Job& job, Span span, bool with_memo = false)
      : ForwardBlock(job, span, job.scratch.blocks.reserve(size(job, span.steps, with_memo)),
                     with_memo) {}

  // Scores the steps, and runs the scaled kernel on pieces that all start from `prediction`.
  void run(std::span<Piece> pieces, const double* prediction);

  // One of these two must follow `run` for each piece, before another block runs.

  // For a piece that ends its sequence: log P(its steps and the stop), in the prediction's units.
  // A scaled piece is left ready for the way back.
  double finish(Piece& piece);

  // For a piece that goes on: the next step's prediction is `next` * exp(the result).
  double hand_on(Piece& piece, double* next);

  // After either: P(last state | steps so far), and the log of what was divided out to get it.
  double filter(const Piece& piece, double* distribution) const;

  [[nodiscard]] const ForwardTables& tables() const { return tables_; }
  [[nodiscard]] const WideTables& wide_tables() const { return wide_; }  // of the latest wide piece
  [[nodiscard]] const ScoreRows& logs() const { return logs_; }
  [[nodiscard]] const ScoreRows& scaled() const { return scaled_; }
  [[nodiscard]] const double* memo() const { return memo_; }

  // Takes up a block that has run in the same memory.
  void resume(const ScoreRows& scaled) { scaled_ = scaled; }

 private:
  [[nodiscard]] const double* last_alpha(const Piece& piece) const;
  [[nodiscard]] double log_unit(const Piece& piece) const;
  bool hand_on_scaled(const Piece& piece, double* next) const;
  void run_wide(Piece& piece);

  const Job& job_;
  Span span_;
  size_t stride_;
  ForwardTables tables_;
  double* likelihoods_;
  double* shifts_;
  double* memo_;
  ScoreRows logs_;
  ScoreRows scaled_;
  Guard guard_;
  const double* prediction_ = nullptr;
  WideTables wide_;
  double wide_shift_ = 0;
};

// Runs a sequence that is not empty, and returns its log-likelihood. Calls use(block, its one
// piece, its number) as each block is done.
template <class Use>
double forward_through(const Job& job, Span sequence, const Use& use) {
  const size_t size = job.sum_block_steps();
  const size_t blocks = sequence.blocks(size);
  const size_t row = 2 * job.chain.stride();
  double* predictions = job.scratch.checkpoints.reserve(2 * row);
  const double* prediction = job.chain.wide_start();
  double log_likelihood = 0;
  for (size_t b = 0; b < blocks; ++b) {
    const Span span = sequence.block(b, size);
    Piece piece{0, span.steps};
    ForwardBlock block(job, span);
    block.run({&piece, 1}, prediction);
    double* next = predictions + b % 2 * row;
    log_likelihood += b + 1 == blocks ? block.finish(piece) : block.hand_on(piece, next);
    use(block, piece, b);
    prediction = next;
  }
  return log_likelihood;
}

// Writes the products of two wide rows, divided by their sum, and returns the sum's logarithm.
// `weights` may be null, for all ones. Writes zeros if the sum is 0.
double normalise_wide(const double* row, const double* weights, size_t stride, double* out);

}  // namespace hmm
