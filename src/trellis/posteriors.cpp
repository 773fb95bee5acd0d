#include "trellis/posteriors.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "trellis/backward_block.h"

namespace hmm {
namespace {

// The last blocks of a long sequence stay in this many doubles (64 MB). The others run forward
// again on the way back, each from its checkpoint.
constexpr size_t kKeptValues = size_t{8} * 1024 * 1024;

template <size_t kStride>
void copy_whole_rows(const double* rows, size_t steps, size_t states, double* out) {
  for (size_t t = 0; t < steps; ++t) {
    std::memcpy(out + t * states, rows + t * kStride, kStride * sizeof(double));
  }
}

class Smoother {
 public:
  Smoother(const Job& job, PosteriorSink& sink, const ChainCounts* counts)
      : job_(job),
        sink_(sink),
        counts_(counts),
        with_memo_(sink.wants_memo()),
        stride_(job.chain.stride()),
        backward_(job, counts != nullptr) {}

  void run_tile(Batch tile, double* log_likelihoods) {
    const Span span = span_of(tile);
    const std::span<Piece> pieces = job_.pieces(tile);
    ForwardBlock forward(job_, span, with_memo_);
    forward.run(pieces, job_.chain.wide_start());
    backward_.open(span.steps);
    for (Piece& piece : pieces) {
      *log_likelihoods++ = forward.finish(piece);
      if (piece.skipped) backward_.run_wide(forward, piece, nullptr);
    }
    backward_.run_scaled(forward, pieces, nullptr);
    for (const Piece& piece : pieces) {
      if (piece.steps == 0) continue;
      count(&ChainCounts::start, piece.first);
      count(&ChainCounts::end, piece.last());
    }
    if (span.steps > 0)
      sink_.take({span.first, span.steps, backward_.posteriors(), forward.memo()});
  }

  double run_long(Span sequence) {
    plan(sequence);
    double log_likelihood = 0;
    for (size_t b = 0; b < blocks_; ++b) {
      ForwardBlock forward = block(b);
      log_likelihood += run_forward(forward, b);
    }
    double* later = job_.scratch.rows.reserve(stride_);
    for (size_t b = blocks_; b-- > 0;) run_backward(b, later);
    count(&ChainCounts::start, 0);
    return log_likelihood;
  }

  void add_transition_counts() const {
    if (counts_ != nullptr) backward_.add_counts_to(counts_->transitions);
  }

 private:
  void count(double* ChainCounts::* part, size_t step) const {
    if (counts_ == nullptr) return;
    const double* row = backward_.posteriors() + step * stride_;
    for (size_t i = 0; i < job_.chain.states(); ++i) (counts_->*part)[i] += row[i];
  }

  void plan(Span sequence) {
    sequence_ = sequence;
    block_steps_ = job_.sum_block_steps(sequence.steps);
    block_size_ = ForwardBlock::size(job_, block_steps_, with_memo_);
    blocks_ = sequence.blocks(block_steps_);
    const size_t room = job_.chain.sparse_for_sums() ? 1 : kKeptValues / block_size_;
    const size_t kept = std::clamp<size_t>(room, 1, blocks_);
    first_kept_ = blocks_ - kept;
    job_.scratch.blocks.reserve(kept * block_size_);
    job_.scratch.kept.resize(kept);
    std::copy_n(job_.chain.wide_start(), 2 * stride_,
                job_.scratch.checkpoints.reserve(blocks_ * 2 * stride_));
  }

  // Blocks that are not kept share the place of the first that is.
  [[nodiscard]] size_t slot(size_t b) const { return std::max(b, first_kept_) - first_kept_; }

  [[nodiscard]] ForwardBlock block(size_t b) const {
    return {job_, sequence_.block(b, block_steps_),
            job_.scratch.blocks.data() + slot(b) * block_size_, with_memo_};
  }

  double run_forward(ForwardBlock& forward, size_t b) const {
    KeptBlock& kept = job_.scratch.kept[slot(b)];
    double* prediction = job_.scratch.checkpoints.data() + b * 2 * stride_;
    kept.piece = {0, sequence_.block(b, block_steps_).steps};
    forward.run({&kept.piece, 1}, prediction);
    kept.scaled = forward.scaled();
    return b + 1 == blocks_ ? forward.finish(kept.piece)
                            : forward.hand_on(kept.piece, prediction + 2 * stride_);
  }

  // `later` passes the posteriors of each block's first step to the block before it.
  void run_backward(size_t b, double* later) {
    KeptBlock& kept = job_.scratch.kept[slot(b)];
    ForwardBlock forward = block(b);
    if (b < first_kept_ || kept.piece.skipped) run_forward(forward, b);
    forward.resume(kept.scaled);
    const Span span = sequence_.block(b, block_steps_);
    const bool last = b + 1 == blocks_;
    backward_.open(span.steps);
    if (kept.piece.skipped) backward_.run_wide(forward, kept.piece, last ? nullptr : later);
    backward_.run_scaled(forward, {&kept.piece, 1}, last ? nullptr : later);
    if (last) count(&ChainCounts::end, span.steps - 1);

    // Dividing by the sum keeps rounding from building up; it is 0 in an impossible sequence.
    const double* row = backward_.posteriors();
    const double sum = std::max(std::accumulate(row, row + stride_, 0.0), kTiny);
    for (size_t j = 0; j < stride_; ++j) later[j] = row[j] / sum;
    sink_.take({span.first, span.steps, row, forward.memo()});
  }

  const Job& job_;
  PosteriorSink& sink_;
  const ChainCounts* counts_;
  bool with_memo_;
  size_t stride_;
  BackwardBlock backward_;

  // The long sequence in hand.
  Span sequence_;
  size_t block_steps_ = 0;
  size_t block_size_ = 0;
  size_t blocks_ = 0;
  size_t first_kept_ = 0;
};

}  // namespace

void posteriors(const Job& job, Batch batch, PosteriorSink& sink, const ChainCounts* counts,
                double* log_likelihoods) {
  Smoother smoother(job, sink, counts);
  job.split(
      batch, [&](Batch tile, size_t index) { smoother.run_tile(tile, log_likelihoods + index); },
      [&](Span sequence, size_t index) { log_likelihoods[index] = smoother.run_long(sequence); });
  smoother.add_transition_counts();
}

void PosteriorTable::take(const PosteriorBlock& block) {
  const size_t stride = row_stride(states_);
  double* out = table_ + block.first * states_;
  if (stride == states_) {
    std::copy_n(block.rows, block.steps * stride, out);
    return;
  }
  // A copy of a fixed size needs no call, and the next rows overwrite the padding that spills.
  const size_t spilling = stride <= 8 ? block.steps - std::min<size_t>(block.steps, 3) : 0;
  if (stride == 4) copy_whole_rows<4>(block.rows, spilling, states_, out);
  if (stride == 8) copy_whole_rows<8>(block.rows, spilling, states_, out);
  for (size_t t = spilling; t < block.steps; ++t) {
    std::copy_n(block.rows + t * stride, states_, out + t * states_);
  }
}

}  // namespace hmm
