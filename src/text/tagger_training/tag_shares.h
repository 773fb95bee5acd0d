// Arithmetic on a count or a probability for each tag.
#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace hmm::shares {

using Shares = std::vector<float>;

inline float sum(std::span<const float> values) {
  return static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0));
}

inline void add_to(Shares& totals, std::span<const float> values, float weight = 1) {
  totals.resize(values.size());
  for (size_t i = 0; i < values.size(); ++i) totals[i] += weight * values[i];
}

// (counts + strength * prior) / (total + strength)
inline Shares smooth(std::span<const float> counts, std::span<const float> prior, float strength) {
  Shares shares;
  const float total = sum(counts) + strength;
  add_to(shares, prior, strength / total);
  add_to(shares, counts, 1 / total);
  return shares;
}

inline Shares smooth_evenly(std::span<const float> counts) {
  return smooth(counts, Shares(counts.size(), 1 / static_cast<float>(counts.size())), 1);
}

}  // namespace hmm::shares
