#include "trellis/backward_block.h"

#include <algorithm>

#include "trellis/parts.h"

namespace hmm {
namespace {

double* zeroed(Scratch<double>& scratch, size_t count) {
  double* values = scratch.reserve(count);
  std::fill_n(values, count, 0.0);
  return values;
}

}  // namespace

BackwardBlock::BackwardBlock(const Job& job, bool counting)
    : job_(job), stride_(job.chain.stride()), counting_(counting) {}

void BackwardBlock::open(size_t steps) {
  steps_ = steps;
  const size_t values = (round_up(steps, 4) + 1) * stride_;
  tables_ = {job_.scratch.posteriors.reserve(values), job_.scratch.ratios.reserve(values)};
}

void BackwardBlock::run_wide(const ForwardBlock& forward, const Piece& piece, const double* later) {
  if (piece.steps == 0) return;
  const Terms& terms = job_.chain.outgoing_terms();
  const WideTables& wide = forward.wide_tables();
  if (counting_ && term_counts_ == nullptr) {
    term_counts_ = zeroed(job_.scratch.term_counts, terms.log_weights.size());
  }
  const size_t steps = later != nullptr ? piece.steps : piece.steps - 1;
  double* rows = tables_.posteriors + piece.first * stride_;
  if (later != nullptr) {
    std::copy_n(later, stride_, rows + steps * stride_);
  } else {
    normalise_wide(wide.alpha + steps * 2 * stride_, job_.chain.wide_end(), stride_,
                   rows + steps * stride_);
  }
  wide_backward(terms, wide, steps, rows, term_counts_, job_.scratch.entry.reserve(2 * stride_));
}

// Finds the ratios of the step after the block, and from them the last beta.
void BackwardBlock::continue_from(const ForwardBlock& forward, Piece& piece,
                                  const double* later) const {
  double* ratios = tables_.ratios + steps_ * stride_;
  multiply_row(job_.chain.matrix(), forward.tables().alpha + piece.last() * stride_, ratios);
  for (size_t j = 0; j < stride_; ++j) ratios[j] = later[j] / std::max(ratios[j], kTiny);
  double* beta = job_.scratch.entry.reserve(stride_);
  multiply_row(job_.chain.transposed(), ratios, beta);
  piece.entry = beta;
  piece.entry_factor = 1;
}

void BackwardBlock::run_scaled(const ForwardBlock& forward, std::span<Piece> pieces,
                               const double* later) {
  if (std::ranges::all_of(pieces, &Piece::skipped)) return;
  std::fill(tables_.ratios + steps_ * stride_, tables_.ratios + (round_up(steps_, 4) + 1) * stride_,
            0.0);
  if (later != nullptr) continue_from(forward, pieces.back(), later);
  backward_in_parts(job_, forward.scaled(), pieces, forward.tables(), tables_);
  if (counting_) count_scaled(forward, pieces);
}

// count[i][j] = matrix[i][j] * the sum over t of alpha[t][i] * ratios[t + 1][j], as one product
// over the block, with zeros for the pairs of rows that are no step of a scaled piece.
void BackwardBlock::count_scaled(const ForwardBlock& forward, std::span<const Piece> pieces) {
  if (dense_counts_ == nullptr)
    dense_counts_ = zeroed(job_.scratch.dense_counts, stride_ * stride_);
  double* alpha = forward.tables().alpha;
  for (const Piece& piece : pieces) {
    if (piece.steps == 0) continue;
    const size_t rows = piece.skipped ? piece.steps : 1;
    std::fill_n(tables_.ratios + piece.first * stride_, rows * stride_, 0.0);
    if (piece.skipped) std::fill_n(alpha + piece.first * stride_, rows * stride_, 0.0);
  }
  const size_t rows = round_up(steps_, 4);
  std::fill(alpha + steps_ * stride_, alpha + rows * stride_, 0.0);
  add_outer_products(job_.chain.matrix(), alpha, tables_.ratios + stride_, rows, dense_counts_);
}

void BackwardBlock::add_counts_to(double* transitions) const {
  const size_t states = job_.chain.states();
  if (term_counts_ != nullptr) {
    job_.chain.outgoing_terms().add_to_matrix(term_counts_, states, transitions);
  }
  if (dense_counts_ == nullptr) return;
  for (size_t i = 0; i < states; ++i) {
    const double* weights = job_.chain.plain_matrix().row(i);
    for (size_t j = 0; j < states; ++j) {
      transitions[i * states + j] += weights[j] * dense_counts_[i * stride_ + j];
    }
  }
}

}  // namespace hmm
