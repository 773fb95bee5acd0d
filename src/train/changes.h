// How numeric data moves from step to step. That tells its usual values from far ones, such as a
// sentinel of 1e30, which its moments alone cannot.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "emission/observations.h"

namespace hmm {

// A histogram of a sample of each feature's changes, by their power of two. It is small, and
// merges.
class Changes {
 public:
  Changes() = default;
  explicit Changes(const Observations& data);

  void merge(const Changes& part);

  struct Usual {
    double change = 0;  // an eighth of the changes are below it
    double mean = 0;    // These two are of the values between which there is no leap.
    double variance = 0;
  };

  // Nothing if the feature never changes.
  [[nodiscard]] std::optional<Usual> usual(size_t feature) const;

  // Whether changes that were read from a file could have been gathered.
  [[nodiscard]] bool is_sound(size_t features) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & histograms_;
  }

 private:
  // The values at both ends of the changes that are below 2^exponent, and at least half of that.
  struct Bin {
    int32_t exponent = 0;
    double weight = 0;
    double mean = 0;
    double variance = 0;

    void merge(const Bin& part);

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
      archive & exponent & weight & mean & variance;
    }
  };

  void add_stretch(const Observations& data, double* room, std::vector<double>& starts);
  void add(size_t feature, const Bin& bin);

  std::vector<std::vector<Bin>> histograms_;  // for each feature, by rising exponent
};

}  // namespace hmm
