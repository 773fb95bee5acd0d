#include "trellis/forward.h"

#include "trellis/forward_block.h"

namespace hmm {
namespace {

void forward_tile(const Job& job, Batch tile, double* log_likelihoods) {
  const std::span<Piece> pieces = job.pieces(tile);
  ForwardBlock block(job, span_of(tile));
  block.run(pieces, job.chain.wide_start());
  for (Piece& piece : pieces) *log_likelihoods++ = block.finish(piece);
}

double forward_long(const Job& job, Span sequence) {
  const size_t size = job.sum_block_steps();
  const size_t row = 2 * job.chain.stride();
  double* predictions = job.scratch.checkpoints.reserve(2 * row);
  const double* prediction = job.chain.wide_start();
  double log_likelihood = 0;
  for (size_t b = 0;; ++b) {
    const Span span = sequence.block(b, size);
    Piece piece{0, span.steps};
    ForwardBlock block(job, span);
    block.run({&piece, 1}, prediction);
    if (b + 1 == sequence.blocks(size)) return log_likelihood + block.finish(piece);
    double* next = predictions + b % 2 * row;
    log_likelihood += block.hand_on(piece, next);
    prediction = next;
  }
}

}  // namespace

void forward(const Job& job, Batch batch, double* log_likelihoods) {
  job.split(
      batch, [&](Batch tile, size_t index) { forward_tile(job, tile, log_likelihoods + index); },
      [&](Span sequence, size_t index) { log_likelihoods[index] = forward_long(job, sequence); });
}

}  // namespace hmm
