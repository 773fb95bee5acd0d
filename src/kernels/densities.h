// Log-densities of many distributions at many points. `points` holds `rows` x D values, and the
// result has a row of `width` values for each point. A width is a row_stride, and the arrays that
// have it are aligned.
#pragma once

#include <cstddef>

namespace hmm::kernels {

// Whether each value is NaN or at most `limit` in magnitude.
bool all_within(const double* values, size_t count, double limit);
bool all_within(const float* values, size_t count, float limit);

bool has_nan(const double* values, size_t count);

void widen(const float* values, size_t count, double* wide);

// A column for each Gaussian. Padding has -infinity in `log_weights` and `constants`, else 0.
struct DiagonalTable {
  size_t features = 0;
  size_t width = 0;
  const double* means = nullptr;            // D x width
  const double* scales = nullptr;           // D x width: -1 / (2 variance)
  const double* log_normalisers = nullptr;  // D x width: -log(2 pi variance) / 2
  const double* log_weights = nullptr;      // width
  const double* constants = nullptr;        // width: the log weight and all the normalisers
};

// A NaN in a point is marginalised.
void score_diagonal(const DiagonalTable& table, const double* points, size_t rows, double* scores);

// A column for each state. Padding has -infinity in `zeros`, else 0.
struct PoissonTable {
  size_t features = 0;
  size_t width = 0;
  const double* rates = nullptr;      // D x width
  const double* log_rates = nullptr;  // D x width
  const double* zeros = nullptr;      // width
};

// `log_factorials` has for each point the sum of log(count!). A NaN is marginalised.
void score_poisson(const PoissonTable& table, const double* points, const double* log_factorials,
                   size_t rows, double* scores);

}  // namespace hmm::kernels
