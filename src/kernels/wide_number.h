// Numbers with an exponent of their own, which never underflow.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "base/log_math.h"

namespace hmm {

// mantissa * 2^exponent. The exponent is whole, or -infinity for 0. A wide row is `stride`
// mantissas and then `stride` exponents.
struct WideNumber {
  double mantissa = 0;
  double exponent = kLogZero;

  static WideNumber from_log(double log) {
    const double exponent = std::floor(log * std::numbers::log2e);
    if (exponent == kLogZero) return {};
    // Rounding can leave any remainder at all once the logarithm is huge.
    return {std::exp(std::clamp(log - exponent * std::numbers::ln2, -1.0, 1.0)), exponent};
  }

  static WideNumber from_plain(double value) {
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    return value == 0 ? WideNumber() : WideNumber{mantissa, static_cast<double>(exponent)};
  }

  static WideNumber load(const double* row, size_t stride, size_t state) {
    return {row[state], row[stride + state]};
  }

  void store(double* row, size_t stride, size_t state) const {
    row[state] = mantissa;
    row[stride + state] = exponent;
  }

  [[nodiscard]] double log() const { return std::log(mantissa) + exponent * std::numbers::ln2; }

  // The value divided by 2^unit, for a finite unit that is not far below the exponent.
  [[nodiscard]] double in_units_of(double unit) const {
    constexpr double kBelowAnyDouble = -1200;
    return std::ldexp(mantissa, static_cast<int>(std::max(exponent - unit, kBelowAnyDouble)));
  }
};

}  // namespace hmm
