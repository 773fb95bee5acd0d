// Weighted sums of observations, for training. They are kept about their own means, so that
// variances do not cancel however far the data is from 0 or from the model.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hmm::kernels {

// `rows` points of D values, each with an aligned row of `width` weights: a row_stride.
struct WeightedPoints {
  const double* points = nullptr;
  const double* weights = nullptr;
  size_t rows = 0;
  size_t features = 0;
  size_t width = 0;
};

// Three aligned arrays of D x width.
template <class Value>
struct MomentArrays {
  Value* counts = nullptr;   // the weight of the points that have the feature
  Value* means = nullptr;    // 0 where the count is 0
  Value* spreads = nullptr;  // the weighted sum of squared distances from the mean
};

// Overwrites `moments` with those of a few hundred points at most, in which NaN is missing.
void find_moments(const WeightedPoints& block, MomentArrays<double> moments);

// Adds `part` to `total`; `size` is a multiple of 4.
void merge_moments(MomentArrays<const double> part, size_t size, MomentArrays<double> total);

// Overwrites the lower triangle of `scatter`, D rows of row_stride(D), with the sum of
// weight * (x - mean)(x - mean)' for one column of weights. The points are whole and, like `mean`,
// padded to row_stride(D). Those whose weight is at most `least` are skipped.
// `scratch` takes 2 * rows * row_stride(D) doubles.
inline constexpr size_t kMostScatterRows = 256;
void find_scatter(const WeightedPoints& block, size_t column, const double* mean, double least,
                  double* scatter, double* scratch);

// Adds each row of weights to the row of `counts` for its symbol, unless that is negative.
void add_symbol_weights(const int32_t* symbols, const double* weights, size_t rows, size_t width,
                        double* counts);

// Adds all the rows of weights to `totals`.
void add_weights(const double* weights, size_t rows, size_t width, double* totals);

}  // namespace hmm::kernels
