#include "trellis/path_probability.h"

#include <utility>

#include "base/error.h"

namespace hmm {

double log_probability_of_path(const Chain& chain, std::span<const int32_t> path) {
  double sum = 0;
  for (size_t t = 0; t < path.size(); ++t) {
    if (path[t] < 0 || std::cmp_greater_equal(path[t], chain.states())) {
      fail(HMM_ERROR_DATA, "step ", t, " (counting from 0): the state ", path[t],
           " is out of range: the model's are 0 to ", chain.states() - 1);
    }
    sum += t == 0 ? chain.log_start()[path[t]] : chain.outgoing().log_weight(path[t - 1], path[t]);
  }
  return path.empty() ? 0 : sum + chain.log_end()[path.back()];
}

double log_probability_given_path(const Job& job, std::span<const int32_t> path) {
  double sum = 0;
  job.for_each_row({0, path.size()}, [&](size_t t, const double* logs) { sum += logs[path[t]]; });
  return sum;
}

}  // namespace hmm
