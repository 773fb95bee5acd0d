#include "trellis/forecast.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/log_math.h"
#include "kernels/scaled.h"

namespace hmm {
namespace {

// About a minute's multiplications.
constexpr double kMostWork = 1e12;

// Divides a row by its sum, unless that is 0, and returns the sum.
double normalise(double* row, size_t size) {
  const double sum = std::accumulate(row, row + size, 0.0);
  for (size_t j = 0; j < size && sum > 0; ++j) row[j] /= sum;
  return sum;
}

// A power of the transition matrix: rows that sum to 1 or 0, each times exp(its log_sum). A chain
// that stops would underflow without these.
struct Power {
  DenseMatrix rows;
  std::vector<double> log_sums;

  explicit Power(const Chain& chain) : rows(chain.plain_matrix()), log_sums(rows.stride) {
    for (size_t i = 0; i < rows.stride; ++i) {
      log_sums[i] = std::log(normalise(&rows.at(i, 0), rows.stride));
    }
  }

  // out = in * this, normalised; returns the log of what was divided out. `packed` holds the rows.
  double apply(const PackedMatrix& packed, const double* in, double* out) const {
    AlignedVector<double> weights(rows.stride);
    for (size_t i = 0; i < rows.stride; ++i) weights[i] = std::log(in[i]) + log_sums[i];
    const double total = log_sum(weights);
    for (double& weight : weights) weight = total == kLogZero ? 0 : std::exp(weight - total);
    multiply_row(packed, weights.data(), out);
    normalise(out, rows.stride);
    return total;
  }

  // Up to a common factor, which no normalised result depends on.
  void square(const PackedMatrix& packed) {
    Power result = *this;
    for (size_t i = 0; i < rows.stride; ++i) {
      result.log_sums[i] += apply(packed, rows.row(i), &result.rows.at(i, 0));
    }
    const double top = *std::ranges::max_element(result.log_sums);
    for (double& log : result.log_sums) log -= top == kLogZero ? 0 : top;
    *this = std::move(result);
  }
};

}  // namespace

bool forecast(const Chain& chain, uint64_t steps, std::span<double> distribution) {
  if (steps == 0) return true;
  const size_t stride = chain.stride();
  const uint64_t products_by_squaring = stride * std::bit_width(steps);
  const auto products = static_cast<double>(std::min(steps, products_by_squaring));
  if (products * static_cast<double>(stride * stride) > kMostWork) {
    fail(HMM_ERROR_LIMIT, "a forecast of ", steps, " steps is too far for ", chain.states(),
         " states");
  }
  AlignedVector<double> now(stride);
  AlignedVector<double> next(stride);
  std::ranges::copy(distribution, now.begin());
  if (steps <= products_by_squaring) {
    for (; steps > 0; --steps, now.swap(next)) {
      multiply_row(chain.matrix(), now.data(), next.data());
      normalise(next.data(), stride);
    }
  } else {
    for (Power power(chain); steps > 0; steps /= 2) {
      const PackedMatrix packed(power.rows);
      if (steps % 2 == 1) power.apply(packed, now.data(), now.data());
      if (steps > 1) power.square(packed);
    }
  }
  std::copy_n(now.begin(), distribution.size(), distribution.begin());
  return std::ranges::any_of(distribution, [](double share) { return share > 0; });
}

}  // namespace hmm
