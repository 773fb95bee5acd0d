// Arithmetic on natural logarithms, where -infinity stands for probability 0.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace hmm {

inline constexpr double kLogZero = -std::numeric_limits<double>::infinity();

// log(exp(a) + exp(b))
inline double log_add(double a, double b) {
  const double high = std::max(a, b);
  return high == kLogZero ? kLogZero : high + std::log1p(std::exp(std::min(a, b) - high));
}

// log(sum of exp(value))
inline double log_sum(std::span<const double> values) {
  double high = kLogZero;
  for (const double value : values) high = std::max(high, value);
  if (high == kLogZero) return kLogZero;
  double sum = 0;
  for (const double value : values) sum += std::exp(value - high);
  return high + std::log(sum);
}

}  // namespace hmm
