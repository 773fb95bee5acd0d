// One pass over the data, on any number of threads, with the same bits for each.
#pragma once

#include <memory>
#include <vector>

#include "train/accumulator.h"

namespace hmm {

enum class Pass {
  kExpected,  // Baum-Welch's counts
  kBestPath,  // Viterbi's counts, with the best paths' log-probability as the log-likelihood
  kScoreOnly  // the log-likelihood alone
};

inline Pass counting_pass(hmm_fit_method method) {
  return method == HMM_FIT_VITERBI ? Pass::kBestPath : Pass::kExpected;
}

// Multiply-adds for each step of a pass, roughly.
double step_cost(const Shape& shape);

// The sequences are cut into chunks that depend on the data and the shape alone, and the chunks'
// statistics are merged in their order. It keeps its scratch from pass to pass.
class Gatherer {
 public:
  // The evidence is checked, and its batch starts at 0. It and the monitor outlive this.
  Gatherer(const Shape& shape, const Evidence& evidence, Monitor& monitor);

  [[nodiscard]] size_t chunks() const { return cuts_.size() - 1; }

  // Fails with HMM_ERROR_IMPOSSIBLE if a sequence is. The result lasts until the next call.
  const Statistics& gather(const Model& model, Pass pass, size_t threads);

 private:
  class OrderedMerge;

  Accumulator& accumulator(size_t worker);
  void gather_chunk(const Model& model, Pass pass, size_t chunk, Accumulator& worker,
                    Statistics& part);

  Shape shape_;
  Evidence evidence_;
  Monitor& monitor_;
  std::vector<size_t> cuts_;
  std::vector<double> log_likelihoods_;
  std::vector<int32_t> paths_;
  std::vector<std::unique_ptr<Accumulator>> accumulators_;
  std::vector<Statistics> spare_parts_;
  Statistics total_;
};

}  // namespace hmm
