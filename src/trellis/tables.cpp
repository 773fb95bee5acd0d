#include "trellis/tables.h"

#include <algorithm>

#include "kernels/wide.h"
#include "kernels/wide_number.h"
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

}  // namespace hmm
