#include "trellis/forward_block.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "kernels/wide_number.h"
#include "trellis/parts.h"

namespace hmm {
namespace {

// Four sums at once: the latency of one would show beside the kernels.
template <class Value>
double sum_of(size_t count, const Value& value) {
  double sums[4] = {};
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    for (size_t k = 0; k < 4; ++k) sums[k] += value(i + k);
  }
  for (; i < count; ++i) sums[0] += value(i);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

// Divides a wide row by a power of two so that its largest value is in [1/2, 1); returns its log.
double rebase(double* row, size_t stride) {
  double top = kLogZero;
  for (size_t j = 0; j < stride; ++j) {
    const WideNumber value = WideNumber::from_plain(row[j]).times_two_to(row[stride + j]);
    value.store(row, stride, j);
    top = std::max(top, value.exponent);
  }
  if (top == kLogZero) return 0;
  for (size_t j = 0; j < stride; ++j) row[stride + j] -= top;
  return top * std::numbers::ln2;
}

}  // namespace

double normalise_wide(const double* row, const double* weights, size_t stride, double* out) {
  const auto product = [&](size_t j) {
    const WideNumber value = WideNumber::load(row, stride, j);
    return weights == nullptr ? value : value * WideNumber::load(weights, stride, j);
  };
  double top = kLogZero;
  for (size_t j = 0; j < stride; ++j) top = std::max(top, product(j).exponent);
  if (top == kLogZero) {
    std::fill_n(out, stride, 0.0);
    return kLogZero;
  }
  double sum = 0;
  for (size_t j = 0; j < stride; ++j) sum += out[j] = product(j).in_units_of(top);
  for (size_t j = 0; j < stride; ++j) out[j] /= sum;
  return WideNumber{sum, top}.log();
}

size_t ForwardBlock::size(const Job& job, size_t steps, bool with_memo) {
  const size_t tables = job.table ? 1 : 2;
  return checked_product(round_up(steps, 8), tables * (job.chain.stride() + 1) +
                                                 (with_memo ? job.source.memo_width() : 0));
}

ForwardBlock::ForwardBlock(const Job& job, Span span, double* memory, bool with_memo)
    : job_(job), span_(span), stride_(job.chain.stride()) {
  const size_t rows = round_up(span.steps, 8);
  const auto take = [&](size_t width) { return std::exchange(memory, memory + rows * width); };
  tables_.alpha = take(stride_);
  tables_.scales = take(1);
  likelihoods_ = take(job.table ? 0 : stride_);
  shifts_ = take(job.table ? 0 : 1);
  memo_ = with_memo && job.source.memo_width() > 0 ? memory : nullptr;
}

void ForwardBlock::run(std::span<Piece> pieces, const double* prediction) {
  const Chain& chain = job_.chain;
  prediction_ = prediction;
  logs_ = job_.logs(span_, memo_);
  double* entry = job_.scratch.entry.reserve(2 * stride_);
  if (chain.sparse_for_sums() || !job_.scaling.is_worth_a_try()) {
    for (Piece& piece : pieces) piece.skipped = true;
    return;
  }
  scaled_ = job_.table ? job_.table->scaled.from(span_.first)
                       : scale_rows(logs_, stride_, span_.steps, likelihoods_, shifts_);
  guard_ = {chain.floors(), !chain.has_tiny() && !scaled_.has_tiny};
  for (size_t j = 0; j < stride_; ++j) {
    const WideNumber value = WideNumber::load(prediction, stride_, j);
    entry[j] = value.in_units_of(-kScaledTopExponent);
    if (entry[j] < kTiny && value.exponent != kLogZero) guard_.zeros_are_exact = false;
  }
  for (Piece& piece : pieces) {
    piece.entry = entry;
    piece.doublings = kScaledTopExponent;
  }
  std::fill_n(tables_.scales, span_.steps, 1.0);
  forward_in_parts(job_, guard_, scaled_, pieces, tables_);
  // The wide kernel costs so much more that trying pays unless nearly every piece needs it. One
  // piece says too little about the next, and loses little: it stops where it gives up.
  const auto skipped = static_cast<size_t>(std::ranges::count_if(pieces, &Piece::skipped));
  if (pieces.size() > 1) job_.scaling.record(8 * skipped < 7 * pieces.size());
}

const double* ForwardBlock::last_alpha(const Piece& piece) const {
  return piece.skipped ? wide_.alpha + (piece.steps - 1) * 2 * stride_
                       : tables_.alpha + piece.last() * stride_;
}

// The log of what 1 stands for in the piece's last row.
double ForwardBlock::log_unit(const Piece& piece) const {
  if (piece.skipped) return wide_shift_;
  const int32_t* index = scaled_.index + piece.first;
  return sum_of(piece.steps, [&](size_t t) { return scaled_.shifts[index[t]]; }) -
         piece.doublings * std::numbers::ln2;
}

void ForwardBlock::run_wide(Piece& piece) {
  piece.skipped = true;
  const size_t row = 2 * stride_;
  wide_.predictions = job_.scratch.wide.reserve((2 * piece.steps + 1) * row);
  wide_.alpha = wide_.predictions + (piece.steps + 1) * row;
  std::copy_n(prediction_, row, wide_.predictions);
  wide_shift_ =
      wide_forward(job_.chain.incoming_terms(), logs_.from(piece.first), piece.steps, wide_);
}

double ForwardBlock::finish(Piece& piece) {
  if (piece.steps == 0) return 0;
  if (!piece.skipped) {
    const double* alpha = last_alpha(piece);
    const double* end = job_.chain.end();
    const double total = sum_of(stride_, [&](size_t j) { return alpha[j] * end[j]; });
    if (total >= kTiny) {
      piece.entry = end;
      piece.entry_factor = 1 / total;
      // Taking the exponent out first keeps the digits of a probability that is close to 1.
      const WideNumber split = WideNumber::from_plain(total);
      Piece rebased = piece;
      rebased.doublings -= split.exponent - 1;
      return log_unit(rebased) + std::log(2 * split.mantissa);
    }
  }
  run_wide(piece);
  return wide_shift_ + normalise_wide(last_alpha(piece), job_.chain.wide_end(), stride_,
                                      job_.scratch.entry.data());
}

bool ForwardBlock::hand_on_scaled(const Piece& piece, double* next) const {
  multiply_row(job_.chain.matrix(), last_alpha(piece), next);
  std::fill_n(next + stride_, stride_, 0.0);
  for (size_t j = 0; j < stride_; ++j) {
    if (!guard_.trusts(j, next[j])) return false;
  }
  return true;
}

double ForwardBlock::hand_on(Piece& piece, double* next) {
  if (piece.skipped || !hand_on_scaled(piece, next)) {
    run_wide(piece);
    std::copy_n(wide_.predictions + piece.steps * 2 * stride_, 2 * stride_, next);
  }
  return log_unit(piece) + rebase(next, stride_);
}

double ForwardBlock::filter(const Piece& piece, double* distribution) const {
  const double* alpha = last_alpha(piece);
  if (piece.skipped) return wide_shift_ + normalise_wide(alpha, nullptr, stride_, distribution);
  const double total = sum_of(stride_, [&](size_t j) { return alpha[j]; });
  for (size_t j = 0; j < stride_; ++j) distribution[j] = alpha[j] / total;
  return log_unit(piece) + std::log(total);
}

}  // namespace hmm
