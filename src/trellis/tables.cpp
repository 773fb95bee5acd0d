#include "trellis/tables.h"

#include <algorithm>
#include <cmath>

#include "base/log_math.h"
#include "base/pick.h"
#include "kernels/wide.h"
#include "kernels/wide_number.h"
#include "trellis/posteriors.h"
#include "trellis/viterbi_step.h"

namespace hmm {
namespace {

// One step of the wide recurrence, as wide rows whose 1 stands for exp(the unit beside them).
struct SweepStep {
  const double* prediction;
  double prediction_unit;
  const double* alpha;
  double alpha_unit;
};

// The backward recurrence is the forward one, over reversed edges and from the last step.
template <class Use>
void sweep(const Job& job, Span sequence, bool backwards, const Use& use) {
  const Chain& chain = job.chain;
  const Terms& terms = backwards ? chain.outgoing_terms() : chain.incoming_terms();
  const size_t row = 2 * chain.stride();
  double* memory = job.scratch.wide.reserve(3 * row);
  const WideTables tables{memory, memory + 2 * row};
  std::copy_n(backwards ? chain.wide_end() : chain.wide_start(), row, memory);
  double unit = 0;
  const auto step = [&](size_t t, const double* logs) {
    constexpr int32_t kOnlyRow = 0;
    const double shift = wide_forward(terms, {logs, &kOnlyRow}, 1, tables);
    use(t, SweepStep{memory, unit, tables.alpha, unit + shift});
    unit += shift;
    std::copy_n(memory + row, row, memory);
  };
  job.for_each_row(sequence, step, backwards);
}

void write_logs(const Chain& chain, const double* wide_row, double unit, double* out) {
  for (size_t j = 0; j < chain.states(); ++j) {
    out[j] = WideNumber::load(wide_row, chain.stride(), j).log() + unit;
  }
}

// The forward table without each row's unit, whose size would only cost digits.
void relative_forward_table(const Job& job, Span sequence, double* table) {
  sweep(job, sequence, false, [&](size_t t, const SweepStep& step) {
    write_logs(job.chain, step.alpha, 0, table + t * job.chain.states());
  });
}

// Turns logarithms into probabilities that sum to 1, or returns false if all are -infinity.
bool normalise_logs(std::span<double> values) {
  double top = kLogZero;
  for (const double value : values) top = std::max(top, value);
  if (top == kLogZero) return false;
  double sum = 0;
  for (double& value : values) sum += value = std::exp(value - top);
  for (double& value : values) value /= sum;
  return true;
}

// P(edge | the state that the edges lead to, and the observations before it).
std::span<const double> edge_shares(std::span<const Edges::Edge> edges, const double* log_alpha,
                                    double* out) {
  for (size_t e = 0; e < edges.size(); ++e) {
    out[e] = log_alpha[edges[e].other] + edges[e].log_weight;
  }
  return {out, normalise_logs({out, edges.size()}) ? edges.size() : 0};
}

}  // namespace

void viterbi_table(const Job& job, Span sequence, double* table) {
  const size_t stride = job.chain.stride();
  double* rows = job.scratch.rows.reserve(2 * stride);
  double unit = 0;
  job.for_each_row(sequence, [&](size_t t, const double* logs) {
    double* delta = rows + t % 2 * stride;
    unit += viterbi_step(job.chain, t == 0 ? nullptr : rows + (t - 1) % 2 * stride, logs, delta);
    for (size_t j = 0; j < job.chain.states(); ++j) *table++ = delta[j] + unit;
  });
}

void forward_table(const Job& job, Span sequence, double* table) {
  sweep(job, sequence, false, [&](size_t t, const SweepStep& step) {
    write_logs(job.chain, step.alpha, step.alpha_unit, table + t * job.chain.states());
  });
}

void backward_table(const Job& job, Span sequence, double* table) {
  sweep(job, sequence, true, [&](size_t t, const SweepStep& step) {
    write_logs(job.chain, step.prediction, step.prediction_unit, table + t * job.chain.states());
  });
}

bool pair_posteriors(const Job& job, Span sequence, double* pairs) {
  if (sequence.steps == 0) return true;
  const size_t states = job.chain.states();
  const size_t end = sequence.first + sequence.steps;
  double* single = job.scratch.table.reserve(checked_product(end + sequence.steps + 1, states));
  double* log_alpha = single + end * states;
  double* shares = log_alpha + sequence.steps * states;
  const uint64_t offsets[] = {sequence.first, end};
  PosteriorTable sink(single, states);
  double log_likelihood = 0;
  posteriors(job, {offsets, 1}, sink, nullptr, &log_likelihood);
  if (log_likelihood == kLogZero) return false;

  relative_forward_table(job, sequence, log_alpha);
  for (size_t t = 0; t + 1 < sequence.steps; ++t, pairs += states * states) {
    std::fill_n(pairs, states * states, 0.0);
    const double* later = single + (sequence.first + t + 1) * states;
    for (size_t j = 0; j < states; ++j) {
      if (later[j] == 0) continue;
      const auto edges = job.chain.incoming().of(j);
      const size_t count = edge_shares(edges, log_alpha + t * states, shares).size();
      for (size_t e = 0; e < count; ++e) pairs[edges[e].other * states + j] = shares[e] * later[j];
    }
  }
  return true;
}

bool sample_paths(const Job& job, Span sequence, Random& random, size_t count, int32_t* paths) {
  if (sequence.steps == 0) return true;
  const size_t states = job.chain.states();
  const size_t last = sequence.steps - 1;
  double* log_alpha = job.scratch.table.reserve(checked_product(sequence.steps + 1, states));
  double* shares = log_alpha + sequence.steps * states;
  relative_forward_table(job, sequence, log_alpha);
  const std::span<double> stops(log_alpha + last * states, states);
  for (size_t j = 0; j < states; ++j) stops[j] += job.chain.log_end()[j];
  if (!normalise_logs(stops)) return false;

  for (; count > 0; --count, paths += sequence.steps) {
    paths[last] = static_cast<int32_t>(pick(stops, random));
    for (size_t t = last; t-- > 0;) {
      const auto edges = job.chain.incoming().of(paths[t + 1]);
      const size_t edge = pick(edge_shares(edges, log_alpha + t * states, shares), random);
      paths[t] = static_cast<int32_t>(edges[edge].other);
    }
  }
  return true;
}

}  // namespace hmm
