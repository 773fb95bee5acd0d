// P(i at t | j at t + 1, all observations) = alpha[t][i] * matrix[i][j] / its sum over i.
#include "trellis/pairs.h"

#include <algorithm>

#include "base/log_math.h"
#include "base/pick.h"
#include "kernels/wide_number.h"
#include "trellis/forward_block.h"
#include "trellis/posteriors.h"

namespace hmm {
namespace {

// The forward rows of a whole sequence, each in a unit of its own. A row is plain where the scaled
// kernel was exact, and otherwise holds logarithms.
class ForwardRows {
 public:
  static size_t size(const Job& job, Span sequence) {
    return checked_product(sequence.steps + 1, job.chain.stride());
  }

  ForwardRows(const Job& job, Span sequence, double* memory)
      : chain_(job.chain),
        stride_(chain_.stride()),
        block_steps_(job.sum_block_steps()),
        in_logs_(job.scratch.flags.reserve(sequence.blocks(block_steps_))),
        shares_(memory),
        rows_(memory + stride_) {
    const auto keep = [&](const ForwardBlock& block, const Piece& piece, size_t index) {
      double* out = rows_ + index * block_steps_ * stride_;
      in_logs_[index] = piece.skipped;
      if (!piece.skipped) std::copy_n(block.tables().alpha, piece.steps * stride_, out);
      for (size_t t = 0; piece.skipped && t < piece.steps; ++t) {
        const double* wide = block.wide_tables().alpha + t * 2 * stride_;
        for (size_t j = 0; j < stride_; ++j) *out++ = WideNumber::load(wide, stride_, j).log();
      }
    };
    is_possible_ = forward_through(job, sequence, keep) != kLogZero;
  }

  [[nodiscard]] bool is_possible() const { return is_possible_; }

  // pairs[i][j] = P(i at t, j at t + 1), from the posteriors of step t + 1.
  void write_pairs(size_t t, const double* later, double* pairs) const {
    const size_t states = chain_.states();
    if (is_in_logs(t)) return write_pairs_by_edges(t, later, pairs);
    multiply_row(chain_.matrix(), row(t), shares_);
    for (size_t j = 0; j < states; ++j) shares_[j] = later[j] / std::max(shares_[j], kTiny);
    const DenseMatrix& matrix = chain_.plain_matrix();
    for (size_t i = 0; i < states; ++i, pairs += states) {
      const double alpha = row(t)[i];
      const double* steps = matrix.row(i);
      for (size_t j = 0; j < states; ++j) pairs[j] = alpha * steps[j] * shares_[j];
    }
  }

  size_t draw_last(size_t t, Random& random) const {
    const std::span shares(shares_, chain_.states());
    for (size_t j = 0; j < shares.size(); ++j) {
      shares[j] = is_in_logs(t) ? row(t)[j] + chain_.log_end()[j] : row(t)[j] * chain_.end()[j];
    }
    if (is_in_logs(t)) exponentiate(shares);
    return pick(shares, random);
  }

  size_t draw_before(size_t t, size_t later, Random& random) const {
    if (is_in_logs(t)) {
      const auto edges = chain_.incoming().of(later);
      weigh_edges(t, edges);
      return edges[pick({shares_, edges.size()}, random)].other;
    }
    const double* column = chain_.plain_matrix().row(0) + later;
    double sum = 0;
    for (size_t i = 0; i < chain_.states(); ++i)
      shares_[i] = sum += row(t)[i] * column[i * stride_];
    // The threshold is above 0 and at most the total, so a weight of 0 is never drawn.
    const double threshold = (1 - random.uniform()) * sum;
    size_t drawn = 0;
    for (size_t i = 0; i < chain_.states(); ++i) drawn += shares_[i] < threshold ? 1 : 0;
    return drawn;
  }

 private:
  [[nodiscard]] const double* row(size_t t) const { return rows_ + t * stride_; }
  [[nodiscard]] bool is_in_logs(size_t t) const { return in_logs_[t / block_steps_]; }

  // Turns logarithms into weights, and returns their sum: 0, or at least 1.
  static double exponentiate(std::span<double> values) {
    double top = kLogZero;
    for (const double value : values) top = std::max(top, value);
    double sum = 0;
    for (double& value : values) sum += value = value == kLogZero ? 0 : std::exp(value - top);
    return sum;
  }

  double weigh_edges(size_t t, std::span<const Edges::Edge> edges) const {
    for (size_t e = 0; e < edges.size(); ++e) {
      shares_[e] = row(t)[edges[e].other] + edges[e].log_weight;
    }
    return exponentiate({shares_, edges.size()});
  }

  void write_pairs_by_edges(size_t t, const double* later, double* pairs) const {
    const size_t states = chain_.states();
    std::fill_n(pairs, states * states, 0.0);
    for (size_t j = 0; j < states; ++j) {
      if (later[j] == 0) continue;
      const auto edges = chain_.incoming().of(j);
      const double scale = later[j] / std::max(weigh_edges(t, edges), 1.0);
      for (size_t e = 0; e < edges.size(); ++e) {
        pairs[edges[e].other * states + j] = shares_[e] * scale;
      }
    }
  }

  const Chain& chain_;
  size_t stride_;
  size_t block_steps_;
  bool* in_logs_;  // for each block
  double* shares_;
  double* rows_;
  bool is_possible_ = false;
};

}  // namespace

bool pair_posteriors(const Job& job, Span sequence, double* pairs) {
  if (sequence.steps == 0) return true;
  const size_t states = job.chain.states();
  const size_t end = sequence.first + sequence.steps;
  double* memory = job.scratch.table.reserve(checked_product(2, ForwardRows::size(job, {0, end})));
  const ForwardRows rows(job, sequence, memory);
  if (!rows.is_possible()) return false;

  double* single = memory + ForwardRows::size(job, sequence);
  const uint64_t offsets[] = {sequence.first, end};
  PosteriorTable sink(single, states);
  double log_likelihood = 0;
  posteriors(job, {offsets, 1}, sink, nullptr, &log_likelihood);
  for (size_t t = 0; t + 1 < sequence.steps; ++t, pairs += states * states) {
    rows.write_pairs(t, single + (sequence.first + t + 1) * states, pairs);
  }
  return true;
}

bool sample_paths(const Job& job, Span sequence, Random& random, size_t count, int32_t* paths) {
  if (sequence.steps == 0) return true;
  const ForwardRows rows(job, sequence,
                         job.scratch.table.reserve(ForwardRows::size(job, sequence)));
  if (!rows.is_possible()) return false;
  const size_t last = sequence.steps - 1;
  for (; count > 0; --count, paths += sequence.steps) {
    size_t state = rows.draw_last(last, random);
    paths[last] = static_cast<int32_t>(state);
    for (size_t t = last; t-- > 0;) {
      state = rows.draw_before(t, state, random);
      paths[t] = static_cast<int32_t>(state);
    }
  }
  return true;
}

}  // namespace hmm
