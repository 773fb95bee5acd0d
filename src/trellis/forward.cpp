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

}  // namespace

void forward(const Job& job, Batch batch, double* log_likelihoods) {
  job.split(
      batch, [&](Batch tile, size_t index) { forward_tile(job, tile, log_likelihoods + index); },
      [&](Span sequence, size_t index) {
        log_likelihoods[index] = forward_through(job, sequence, [](const auto&...) {});
      });
}

}  // namespace hmm
