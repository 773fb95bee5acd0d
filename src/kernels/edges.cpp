#include "kernels/edges.h"

#include <algorithm>
#include <numeric>

#include "base/log_math.h"

namespace hmm {

Edges::Edges(std::span<const double> log_weights, size_t states) : offsets_(states + 1) {
  edges_.reserve(log_weights.size() - std::ranges::count(log_weights, kLogZero));
  for (size_t state = 0; state < states; ++state) {
    for (uint32_t other = 0; other < states; ++other) {
      const double weight = log_weights[state * states + other];
      if (weight != kLogZero) edges_.push_back({other, weight});
    }
    offsets_[state + 1] = edges_.size();
  }
}

Edges Edges::reversed() const {
  Edges result;
  result.offsets_.resize(offsets_.size());
  result.edges_.resize(edges_.size());
  for (const Edge& edge : edges_) ++result.offsets_[edge.other + 1];
  std::partial_sum(result.offsets_.begin(), result.offsets_.end(), result.offsets_.begin());
  std::vector<size_t> next = result.offsets_;
  for (uint32_t state = 0; state < states(); ++state) {
    for (const Edge& edge : of(state)) result.edges_[next[edge.other]++] = {state, edge.log_weight};
  }
  return result;
}

double Edges::log_weight(size_t state, size_t other) const {
  const auto edges = of(state);
  if (edges.size() == states()) return edges[other].log_weight;
  const auto found = std::ranges::lower_bound(edges, other, {}, &Edge::other);
  return found != edges.end() && found->other == other ? found->log_weight : kLogZero;
}

}  // namespace hmm
