// Counts: each feature has its own rate in each state.
#include <array>
#include <cmath>

#include "base/aligned.h"
#include "base/log_math.h"
#include "base/random.h"
#include "emission/gaussian_layout.h"
#include "emission/numeric.h"
#include "kernels/densities.h"

namespace hmm {
namespace {

constexpr double kLargestRate = 0x1p53;

// log(count!), and 0 for NaN. std::lgamma would write the global `signgam`.
double log_factorial(double count) {
  static const auto kSmall = [] {
    std::array<double, 256> table{};
    for (size_t n = 2; n < table.size(); ++n) table[n] = table[n - 1] + std::log(n);
    return table;
  }();
  if (count < kSmall.size()) return kSmall[static_cast<size_t>(count)];
  if (std::isnan(count)) return 0;
  // Stirling's series, whose next term is below 1e-15 here.
  const double inverse = 1 / count;
  return (count + 0.5) * std::log(count) - count + kLogTwoPi / 2 +
         inverse * (1.0 / 12 - inverse * inverse / 360);
}

// The arrivals of a Poisson process within one unit of time.
double draw_small(double rate, Random& random) {
  const double least = std::exp(-rate);
  double count = 0;
  double product = random.uniform();
  while (product > least) {
    product *= random.uniform();
    ++count;
  }
  return count;
}

// Hoermann's transformed rejection (1993), for rates of 10 and more.
double draw_large(double rate, Random& random) {
  const double b = 0.931 + 2.53 * std::sqrt(rate);
  const double a = -0.059 + 0.02483 * b;
  const double inverse_alpha = 1.1239 + 1.1328 / (b - 3.4);
  const double sure = 0.9277 - 3.6224 / (b - 2);
  for (;;) {
    const double u = random.uniform() - 0.5;
    const double v = random.uniform();
    const double margin = 0.5 - std::abs(u);
    const double count = std::floor((2 * a / margin + b) * u + rate + 0.43);
    if (count < 0) continue;
    if (margin >= 0.07 && v <= sure) return count;
    if (std::log(v * inverse_alpha / (a / (margin * margin) + b)) <=
        count * std::log(rate) - rate - log_factorial(count)) {
      return count;
    }
  }
}

class Poisson final : public NumericEmission {
 public:
  Poisson(const Shape& shape, const std::vector<double>& rates)
      : NumericEmission(shape),
        features_(shape.features),
        width_(row_stride(shape.states)),
        rates_(features_ * width_),
        log_rates_(features_ * width_),
        zeros_(width_, kLogZero) {
    for (size_t state = 0; state < shape.states; ++state) {
      zeros_[state] = 0;
      for (size_t feature = 0; feature < features_; ++feature) {
        const double rate = rates[state * features_ + feature];
        rates_[feature * width_ + state] = rate;
        log_rates_[feature * width_ + state] = std::log(rate);
      }
    }
  }

  void sample(size_t state, Random& random, double* values) const override {
    for (size_t feature = 0; feature < features_; ++feature) {
      const double rate = rates_[feature * width_ + state];
      values[feature] = rate < 10 ? draw_small(rate, random) : draw_large(rate, random);
    }
  }

 private:
  [[nodiscard]] size_t block_scratch_size() const override { return kBlockRows; }

  void score_block(const double* points, size_t count, double* rows, double* /*memo*/,
                   double* scratch) const override {
    for (size_t row = 0; row < count; ++row) {
      double sum = 0;
      for (size_t feature = 0; feature < features_; ++feature) {
        sum += log_factorial(points[row * features_ + feature]);
      }
      scratch[row] = sum;
    }
    kernels::score_poisson({features_, width_, rates_.data(), log_rates_.data(), zeros_.data()},
                           points, scratch, count, rows);
  }

  size_t features_;
  size_t width_;
  AlignedVector<double> rates_;
  AlignedVector<double> log_rates_;
  AlignedVector<double> zeros_;
};

}  // namespace

std::unique_ptr<Emission> make_poisson(const Shape& shape, const EmissionParameters& parameters,
                                       std::span<const std::string> state_names) {
  for (size_t i = 0; i < parameters.rates.size(); ++i) {
    const double rate = parameters.rates[i];
    if (rate < 0 || rate > kLargestRate) {
      fail(HMM_ERROR_MODEL, "rates: ", name_state(state_names, i / shape.features),
           " has the rate ", rate, ", which is ", rate < 0 ? "negative" : "past the limit of 2^53");
    }
  }
  return std::make_unique<Poisson>(shape, parameters.rates);
}

}  // namespace hmm
