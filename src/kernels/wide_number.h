// Numbers with an exponent of their own, which never underflow.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include "base/log_math.h"

namespace hmm {

// 2^exponent for exponents from -1022 to 1023, and 0 for -1023.
inline double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52U);
}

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

  // For 0 or a normal double; the mantissa is in [1/2, 1).
  static WideNumber from_plain(double value) {
    if (value == 0) return {};
    const auto exponent = static_cast<int>(std::bit_cast<uint64_t>(value) >> 52U) - 1022;
    return {value * power_of_two(-exponent), static_cast<double>(exponent)};
  }

  // For any value from 0 to 1e200.
  static WideNumber of(double value) { return from_plain(value * 0x1p64).times_two_to(-64); }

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
    return mantissa * power_of_two(static_cast<int>(std::max(exponent - unit, -1023.0)));
  }

  [[nodiscard]] WideNumber times_two_to(double power) const { return {mantissa, exponent + power}; }

  WideNumber operator*(WideNumber other) const {
    return {mantissa * other.mantissa, exponent + other.exponent};
  }

  WideNumber operator/(WideNumber other) const {
    return from_plain(mantissa / other.mantissa).times_two_to(exponent - other.exponent);
  }

  // `other` is not 0.
  void operator+=(WideNumber other) {
    const double unit = std::max(exponent, other.exponent);
    *this = from_plain(in_units_of(unit) + other.in_units_of(unit)).times_two_to(unit);
  }
};

}  // namespace hmm
