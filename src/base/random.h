#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>

namespace hmm {

// Draws that are the same on every platform, which those of std's distributions are not.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  // In [0, 1).
  double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

  // An index, in proportion to its weight. The weights are not negative and not all zero.
  size_t pick(std::span<const double> weights) {
    double left = 0;
    for (const double weight : weights) left += weight;
    left *= uniform();
    size_t picked = 0;
    for (size_t i = 0; i < weights.size() && left >= 0; ++i) {
      if (weights[i] > 0) picked = i;
      left -= weights[i];
    }
    return picked;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace hmm
