#include "trellis/viterbi_step.h"

#include <algorithm>
#include <cmath>

#include "base/log_math.h"

namespace hmm {

double excess_of(const double* logs, size_t states) {
  constexpr double kHuge = 0x1p24;
  const double top = *std::max_element(logs, logs + states);
  return std::abs(top) > kHuge && top != kLogZero ? top : 0;
}

double viterbi_step(const Chain& chain, const double* previous, const double* logs, double* delta) {
  if (previous == nullptr) {
    std::copy_n(chain.log_start(), chain.stride(), delta);
  } else if (chain.sparse_for_viterbi()) {
    sparse_arrivals(chain.incoming_terms(), previous, delta);
  } else {
    dense_arrivals(chain.log_matrix(), previous, delta);
  }
  const double excess = excess_of(logs, chain.states());
  for (size_t j = 0; j < chain.stride(); ++j) delta[j] += logs[j] - excess;
  return excess;
}

int32_t best_predecessor(const Chain& chain, const double* previous, int32_t state) {
  if (!chain.sparse_for_viterbi()) {
    return best_sum(previous, chain.log_transposed().row(state), chain.stride()).state;
  }
  BestState best{0, kLogZero};
  for (const auto& edge : chain.incoming().of(state)) {
    const double score = previous[edge.other] + edge.log_weight;
    if (score > best.score) best = {static_cast<int32_t>(edge.other), score};
  }
  return best.state;
}

void trace_back(const Chain& chain, const double* delta, size_t step, int32_t* path) {
  for (size_t t = step; t-- > 0;) {
    path[t] = best_predecessor(chain, delta + t * chain.stride(), path[t + 1]);
  }
}

}  // namespace hmm
