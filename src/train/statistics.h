// Expected counts: all that the next model needs to know of the data.
#pragma once

#include <cstdint>
#include <vector>

#include "base/aligned.h"
#include "emission/parameters.h"
#include "train/moments.h"

namespace hmm {

// What has less weight than this, in steps, is starved, and keeps its parameters.
inline constexpr double kLeastWeight = 1e-6;

struct Statistics {
  Statistics() = default;
  explicit Statistics(const Shape& shape);

  uint64_t steps = 0;
  double log_likelihood = 0;
  std::vector<double> start;
  std::vector<double> transitions;
  std::vector<double> end;
  AlignedVector<double> symbols;     // categorical: a row_stride(N) for each symbol
  AlignedVector<double> components;  // mixtures: the weight of each column of the GaussianLayout
  Moments moments;                   // Poisson, Gaussians and mixtures

  void clear();
  void merge(const Statistics& part);

  // The states that the data all but never visits.
  [[nodiscard]] std::vector<int32_t> starved_states() const;

  // For statistics that were read into those of a shape: fails with HMM_ERROR_FORMAT unless they
  // still have it, and could have been gathered.
  void check(const Shape& shape) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & steps & log_likelihood & start & transitions & end & symbols & components & moments;
  }
};

}  // namespace hmm
