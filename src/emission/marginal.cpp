#include "emission/marginal.h"

#include <numeric>

#include "base/error.h"
#include "emission/gaussian_layout.h"
#include "emission/linear_algebra.h"

namespace hmm {

// A missing feature gets a row of the identity and an offset of 0, and so adds nothing.
Marginal::Marginal(const double* covariance, size_t features, const double* pattern,
                   double* scratch)
    : covariance_(covariance),
      features_(features),
      pattern_(pattern),
      factor_(scratch),
      whitened_(scratch + features * features) {
  for (size_t i = 0; i < features; ++i) {
    if (has(i)) log_normaliser_ -= kLogTwoPi / 2;
    for (size_t j = 0; j < features; ++j) {
      const double identity = i == j ? 1 : 0;
      factor_[i * features + j] = has(i) && has(j) ? covariance[i * features + j] : identity;
    }
  }
  if (!factor_cholesky(factor_, features)) {
    fail(HMM_ERROR_MODEL, "a covariance is too near to singular to take missing features");
  }
  log_normaliser_ -= log_determinant(factor_, features) / 2;
}

void Marginal::whiten(const double* point, const double* mean) {
  for (size_t i = 0; i < features_; ++i) whitened_[i] = has(i) ? point[i] - mean[i] : 0;
  solve_lower(factor_, features_, whitened_);
}

double Marginal::log_density(const double* point, const double* mean) {
  whiten(point, mean);
  return log_normaliser_ - std::inner_product(whitened_, whitened_ + features_, whitened_, 0.0) / 2;
}

void Marginal::regress(double* gains, double* remainder) const {
  const size_t n = features_;
  std::fill_n(remainder, n * n, 0.0);
  for (size_t i = 0; i < n; ++i) {
    if (has(i)) continue;
    double* gain = gains + i * n;
    for (size_t j = 0; j < n; ++j) gain[j] = has(j) ? covariance_[i * n + j] : 0;
    solve_lower(factor_, n, gain);
    for (size_t j = 0; j <= i; ++j) {
      if (has(j)) continue;
      remainder[i * n + j] = remainder[j * n + i] =
          covariance_[i * n + j] - std::inner_product(gain, gain + n, gains + j * n, 0.0);
    }
  }
}

void Marginal::fill(const double* point, const double* mean, const double* gains, double* filled) {
  whiten(point, mean);
  for (size_t i = 0; i < features_; ++i) {
    filled[i] = has(i) ? point[i]
                       : mean[i] + std::inner_product(whitened_, whitened_ + features_,
                                                      gains + i * features_, 0.0);
  }
}

}  // namespace hmm
