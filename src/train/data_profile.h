// The data as a whole, to which starts, floors and priors are relative.
#pragma once

#include <cstddef>
#include <vector>

#include "emission/observations.h"
#include "train/changes.h"
#include "train/moments.h"

namespace hmm {

// Far values are left out of a feature where they would make nearly all of its variance.
class DataProfile {
 public:
  DataProfile() = default;

  // From moments whose columns share the data among them.
  DataProfile(const Moments& parts, const Changes& changes);

  DataProfile(const Observations& data, size_t threads);

  [[nodiscard]] bool has_any() const;
  [[nodiscard]] bool has(size_t feature) const {
    return feature < features_.size() && features_[feature].has_values;
  }

  // These three are 0 for a feature that has no values.
  [[nodiscard]] double mean(size_t feature) const { return features_[feature].mean; }
  [[nodiscard]] double variance(size_t feature) const { return features_[feature].variance; }

  // The same, but less where it comes from states that lie far apart.
  [[nodiscard]] double bounded_variance(size_t feature) const {
    return features_[feature].bounded_variance;
  }

 private:
  struct Feature {
    bool has_values = false;
    double mean = 0;
    double variance = 0;
    double bounded_variance = 0;
  };

  std::vector<Feature> features_;
};

// A variance as a unit: 1 for a constant feature, which has no scale of its own.
double as_scale(double variance);

}  // namespace hmm
