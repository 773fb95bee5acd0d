#include "trellis/dead_end.h"

#include <algorithm>

#include "base/log_math.h"
#include "trellis/viterbi_step.h"

namespace hmm {

DeadEnd find_dead_end(const Job& job, Span span, const double* arrivals) {
  const size_t stride = job.chain.stride();
  const auto is_empty = [&](const double* row) {
    return std::all_of(row, row + stride, [](double log) { return log == kLogZero; });
  };
  double* rows = job.scratch.rows.reserve(2 * stride);
  std::optional<DeadEnd> found;
  job.for_each_row(span, [&](size_t t, const double* logs) {
    if (found) return;
    double* delta = rows + t % 2 * stride;
    if (t == 0) {
      for (size_t j = 0; j < stride; ++j) delta[j] = arrivals[j] + logs[j];
    } else {
      viterbi_step(job.chain, rows + (t - 1) % 2 * stride, logs, delta);
    }
    if (!is_empty(delta)) return;
    found = {t, is_empty(logs) ? DeadEnd::Cause::kNoStateEmits : DeadEnd::Cause::kNoPathArrives};
  });
  return found.value_or(DeadEnd{span.steps - 1, DeadEnd::Cause::kNoPathStops});
}

}  // namespace hmm
