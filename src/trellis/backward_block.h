// The way back through one block: posteriors, and the expected counts of transitions.
#pragma once

#include <span>

#include "trellis/forward_block.h"
#include "trellis/posterior_sink.h"

namespace hmm {

// Serves the blocks of one call in turn. For each: `open`, then `run_wide` straight after the
// forward pass of each wide piece, then `run_scaled` on all pieces. `later` holds the posteriors of
// the step after the piece, and is null if the piece ends its sequence.
class BackwardBlock {
 public:
  BackwardBlock(const Job& job, bool counting);

  void open(size_t steps);
  void run_wide(const ForwardBlock& forward, const Piece& piece, const double* later);
  void run_scaled(const ForwardBlock& forward, std::span<Piece> pieces, const double* later);

  [[nodiscard]] double* posteriors() const { return tables_.posteriors; }

  // Adds the counts of all blocks so far to a states x states matrix.
  void add_counts_to(double* transitions) const;

 private:
  void continue_from(const ForwardBlock& forward, Piece& piece, const double* later) const;
  void count_scaled(const ForwardBlock& forward, std::span<const Piece> pieces);

  const Job& job_;
  size_t stride_;
  bool counting_;
  size_t steps_ = 0;
  BackwardTables tables_;
  double* dense_counts_ = nullptr;  // still to be multiplied by the transitions
  double* term_counts_ = nullptr;
};

}  // namespace hmm
