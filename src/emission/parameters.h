#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <vector>

namespace hmm {

// hmm_shape, with `features` and `components` at least 1.
struct Shape {
  hmm_family family = HMM_CATEGORICAL;
  hmm_covariance covariance = HMM_COVARIANCE_DIAGONAL;
  uint32_t states = 0;
  uint32_t symbols = 0;
  uint32_t features = 1;
  uint32_t components = 1;

  bool operator==(const Shape&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & family & covariance & states & symbols & features & components;
  }
};

// Laid out as hmm_parameter says. An array that the family does not have is empty.
struct EmissionParameters {
  std::vector<double> probabilities;
  std::vector<double> rates;
  std::vector<double> means;
  std::vector<double> covariances;
  std::vector<double> weights;

  bool operator==(const EmissionParameters&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & probabilities & rates & means & covariances & weights;
  }
};

}  // namespace hmm
