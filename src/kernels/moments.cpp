#include "kernels/moments.h"

#include <algorithm>
#include <array>
#include <span>

#include "kernels/rows.h"
#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/moments.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/layout-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::kernels::HWY_NAMESPACE {
namespace {

using namespace hmm::HWY_NAMESPACE;
using Wide = hn::CappedTag<double, 8>;
using Narrow = hn::CappedTag<double, 4>;

constexpr double kLeastDivisor = 1e-300;

// Sums are taken about an origin: for each column, its heaviest point. That point alone gives the
// spread at least count / rows times its squared distance from the mean, so moving the sums to the
// mean loses a factor of `rows` at worst, and a constant feature comes out exact.
template <class D>
void place_origins(D d, const WeightedPoints& block, size_t column, MomentArrays<double> moments) {
  auto heaviest = hn::Zero(d);
  auto heaviest_row = hn::Zero(d);
  auto here = hn::Zero(d);
  auto count = hn::Zero(d);
  for (size_t row = 0; row < block.rows; ++row) {
    const auto weight = hn::Load(d, block.weights + row * block.width + column);
    heaviest_row = hn::IfThenElse(hn::Gt(weight, heaviest), here, heaviest_row);
    heaviest = hn::Max(heaviest, weight);
    for (size_t i = 0; column == 0 && i < block.features; i += 8) {
      __builtin_prefetch(block.points + row * block.features + i);
    }
    here = hn::Add(here, hn::Set(d, 1.0));
    count = hn::Add(count, weight);
  }
  std::array<double, hn::MaxLanes(D())> rows{};
  hn::StoreU(heaviest_row, d, rows.data());
  for (size_t lane = 0; lane < hn::Lanes(d); ++lane) {
    const double* point = block.points + static_cast<size_t>(rows[lane]) * block.features;
    for (size_t feature = 0; feature < block.features; ++feature) {
      moments.means[feature * block.width + column + lane] = point[feature];
    }
  }
  for (size_t feature = 0; feature < block.features; ++feature) {
    hn::Store(count, d, moments.counts + feature * block.width + column);
  }
}

// From the sums of weight * offset and weight * offset^2 about an origin.
template <class D, class V = hn::Vec<D>>
HWY_INLINE void store_moments(D d, V count, V origin, V sum, V squares,
                              MomentArrays<double> moments, size_t at) {
  const auto shift = hn::Div(sum, hn::Max(count, hn::Set(d, kLeastDivisor)));
  const auto mean = hn::IfThenElseZero(hn::Gt(count, hn::Zero(d)), hn::Add(origin, shift));
  hn::Store(count, d, moments.counts + at);
  hn::Store(mean, d, moments.means + at);
  hn::Store(hn::Max(hn::NegMulAdd(shift, sum, squares), hn::Zero(d)), d, moments.spreads + at);
}

// One feature that some points lack, and which so has a count and an origin of its own.
template <class D>
void gapped_moments(D d, const WeightedPoints& block, size_t column, size_t feature,
                    MomentArrays<double> moments) {
  auto heaviest = hn::Zero(d);
  auto origin = hn::Zero(d);
  auto count = hn::Zero(d);
  for (size_t row = 0; row < block.rows; ++row) {
    const auto x = hn::Set(d, block.points[row * block.features + feature]);
    const auto weight =
        hn::IfThenElseZero(hn::Eq(x, x), hn::Load(d, block.weights + row * block.width + column));
    origin = hn::IfThenElse(hn::Gt(weight, heaviest), x, origin);
    heaviest = hn::Max(heaviest, weight);
    count = hn::Add(count, weight);
  }
  auto sum = hn::Zero(d);
  auto squares = hn::Zero(d);
  for (size_t row = 0; row < block.rows; ++row) {
    const auto x = hn::Set(d, block.points[row * block.features + feature]);
    const auto offset = hn::IfThenElseZero(hn::Eq(x, x), hn::Sub(x, origin));
    const auto moment = hn::Mul(hn::Load(d, block.weights + row * block.width + column), offset);
    sum = hn::Add(sum, moment);
    squares = hn::MulAdd(moment, offset, squares);
  }
  store_moments(d, count, origin, sum, squares, moments, feature * block.width + column);
}

// Up to kFeatures features from `first`, about the origins that stand in place of their means.
template <size_t kFeatures, class D>
void moment_tile(D d, const WeightedPoints& block, size_t column, size_t first,
                 MomentArrays<double> moments) {
  if constexpr (kFeatures > 1) {
    if (block.features - first < kFeatures) {
      moment_tile<kFeatures - 1>(d, block, column, first, moments);
      return;
    }
  }
  hn::Vec<D> origins[kFeatures];
  hn::Vec<D> sums[kFeatures];
  hn::Vec<D> squares[kFeatures];
  HMM_UNROLL
  for (size_t i = 0; i < kFeatures; ++i) {
    origins[i] = hn::Load(d, moments.means + (first + i) * block.width + column);
    sums[i] = squares[i] = hn::Zero(d);
  }
  for (size_t row = 0; row < block.rows; ++row) {
    const auto weight = hn::Load(d, block.weights + row * block.width + column);
    HMM_UNROLL
    for (size_t i = 0; i < kFeatures; ++i) {
      const auto reverse =
          hn::Sub(origins[i], hn::Set(d, block.points[row * block.features + first + i]));
      const auto moment = hn::Mul(weight, reverse);
      sums[i] = hn::Sub(sums[i], moment);
      squares[i] = hn::MulAdd(moment, reverse, squares[i]);
    }
  }
  HMM_UNROLL
  for (size_t i = 0; i < kFeatures; ++i) {
    const size_t at = (first + i) * block.width + column;
    if (hn::AllTrue(d, hn::Eq(sums[i], sums[i]))) {
      store_moments(d, hn::Load(d, moments.counts + at), origins[i], sums[i], squares[i], moments,
                    at);
    } else {
      gapped_moments(d, block, column, first + i, moments);
    }
  }
}

template <class D>
void moment_columns(D d, const WeightedPoints block, MomentArrays<double> moments) {
  constexpr size_t kFeatures = hn::MaxLanes(Wide()) == 8 ? 8 : 4;  // As many as registers allow.
  for (size_t column = 0; column < block.width; column += hn::Lanes(d)) {
    place_origins(d, block, column, moments);
    for (size_t first = 0; first < block.features; first += kFeatures) {
      moment_tile<kFeatures>(d, block, column, first, moments);
    }
  }
}

void block_moments(const WeightedPoints& block, MomentArrays<double> moments) {
  with_loose_layout(block.width,
                    [&](auto row) HWY_ATTR { moment_columns(row.kTag, block, moments); });
}

// Chan's rule: spread = spread_a + spread_b + (mean_b - mean_a)^2 count_a count_b / count.
// The new mean is reached from the heavier side, which a light and distant one cannot then blur.
void merge(MomentArrays<const double> part, size_t size, MomentArrays<double> total) {
  const Narrow d;
  for (size_t i = 0; i < size; i += hn::Lanes(d)) {
    const auto count_a = hn::Load(d, total.counts + i);
    const auto count_b = hn::Load(d, part.counts + i);
    const auto mean_a = hn::Load(d, total.means + i);
    const auto mean_b = hn::Load(d, part.means + i);
    const auto a_heavier = hn::Ge(count_a, count_b);
    const auto from = hn::IfThenElse(a_heavier, mean_a, mean_b);
    const auto gap = hn::Sub(hn::IfThenElse(a_heavier, mean_b, mean_a), from);
    const auto count = hn::Add(count_a, count_b);
    const auto share =
        hn::Div(hn::Min(count_a, count_b), hn::Max(count, hn::Set(d, kLeastDivisor)));
    const auto shift = hn::Mul(gap, share);
    const auto within = hn::Add(hn::Load(d, total.spreads + i), hn::Load(d, part.spreads + i));
    hn::Store(count, d, total.counts + i);
    hn::Store(hn::Add(from, shift), d, total.means + i);
    hn::Store(hn::MulAdd(hn::Mul(gap, shift), hn::Max(count_a, count_b), within), d,
              total.spreads + i);
  }
}

// Adds offsets' * weighted to one vector in each of `wanted` rows, kRows at most.
template <size_t kRows, class D>
void scatter_tile(D d, size_t wanted, const double* offsets, const double* weighted, size_t points,
                  size_t stride, double* scatter) {
  if constexpr (kRows > 1) {
    if (wanted < kRows) {
      scatter_tile<kRows - 1>(d, wanted, offsets, weighted, points, stride, scatter);
      return;
    }
  }
  hn::Vec<D> sums[kRows];
  HMM_UNROLL
  for (size_t i = 0; i < kRows; ++i) sums[i] = hn::Load(d, scatter + i * stride);
  for (size_t point = 0; point < points; ++point) {
    const auto right = hn::Load(d, weighted + point * stride);
    HMM_UNROLL
    for (size_t i = 0; i < kRows; ++i) {
      sums[i] = hn::MulAdd(hn::Set(d, offsets[point * stride + i]), right, sums[i]);
    }
  }
  HMM_UNROLL
  for (size_t i = 0; i < kRows; ++i) hn::Store(sums[i], d, scatter + i * stride);
}

template <class D>
void add_scatter(D d, const WeightedPoints& block, size_t column, std::span<const uint16_t> rows,
                 const double* mean, double* scatter, double* scratch) {
  const size_t stride = row_stride(block.features);
  double* offsets = scratch;
  double* weighted = scratch + rows.size() * stride;
  for (size_t j = 0; j < stride; j += hn::Lanes(d)) {
    const auto centre = hn::Load(d, mean + j);
    for (size_t i = 0; i < rows.size(); ++i) {
      const size_t row = rows[i];
      const auto weight = hn::Set(d, block.weights[row * block.width + column]);
      const auto offset = hn::Sub(hn::Load(d, block.points + row * stride + j), centre);
      hn::Store(offset, d, offsets + i * stride + j);
      hn::Store(hn::Mul(weight, offset), d, weighted + i * stride + j);
    }
  }
  constexpr size_t kRows = 8;
  for (size_t j = 0; j < block.features; j += hn::Lanes(d)) {
    for (size_t i = j; i < block.features; i += kRows) {
      scatter_tile<kRows>(d, block.features - i, offsets + i, weighted + j, rows.size(), stride,
                          scatter + i * stride + j);
    }
  }
}

template <class D>
void scatter_column(D d, const WeightedPoints block, size_t column, const double* mean,
                    double least, double* scatter, double* scratch) {
  std::array<uint16_t, kMostScatterRows> rows{};
  size_t kept = 0;
  for (size_t row = 0; row < block.rows; ++row) {
    rows[kept] = static_cast<uint16_t>(row);
    kept += block.weights[row * block.width + column] > least ? 1 : 0;
  }
  std::fill_n(scatter, block.features * row_stride(block.features), 0.0);
  constexpr size_t kCachedRows = 32;
  for (size_t first = 0; first < kept; first += kCachedRows) {
    add_scatter(d, block, column, {&rows[first], std::min(kCachedRows, kept - first)}, mean,
                scatter, scratch);
  }
}

void block_scatter(const WeightedPoints& block, size_t column, const double* mean, double least,
                   double* scatter, double* scratch) {
  with_loose_layout(row_stride(block.features), [&](auto row) HWY_ATTR {
    scatter_column(row.kTag, block, column, mean, least, scatter, scratch);
  });
}

template <class D>
void symbol_rows(D d, const int32_t* symbols, const double* weights, size_t rows, size_t width,
                 double* counts) {
  for (size_t row = 0; row < rows; ++row, weights += width) {
    if (symbols[row] < 0) continue;
    double* sums = counts + static_cast<size_t>(symbols[row]) * width;
    for (size_t i = 0; i < width; i += hn::Lanes(d)) {
      hn::Store(hn::Add(hn::Load(d, sums + i), hn::Load(d, weights + i)), d, sums + i);
    }
  }
}

void symbol_weights(const int32_t* symbols, const double* weights, size_t rows, size_t width,
                    double* counts) {
  with_loose_layout(width, [&](auto row) HWY_ATTR {
    symbol_rows(row.kTag, symbols, weights, rows, width, counts);
  });
}

void column_weights(const double* weights, size_t rows, size_t width, double* totals) {
  const Narrow d;
  for (size_t column = 0; column < width; column += hn::Lanes(d)) {
    auto sum = hn::Zero(d);
    for (size_t row = 0; row < rows; ++row) {
      sum = hn::Add(sum, hn::Load(d, weights + row * width + column));
    }
    hn::Store(hn::Add(sum, hn::Load(d, totals + column)), d, totals + column);
  }
}

}  // namespace
}  // namespace hmm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm::kernels {

HWY_EXPORT(block_moments);
HWY_EXPORT(merge);
HWY_EXPORT(block_scatter);
HWY_EXPORT(symbol_weights);
HWY_EXPORT(column_weights);

void find_moments(const WeightedPoints& block, MomentArrays<double> moments) {
  HWY_DYNAMIC_DISPATCH(block_moments)(block, moments);
}

void merge_moments(MomentArrays<const double> part, size_t size, MomentArrays<double> total) {
  HWY_DYNAMIC_DISPATCH(merge)(part, size, total);
}

void find_scatter(const WeightedPoints& block, size_t column, const double* mean, double least,
                  double* scatter, double* scratch) {
  HWY_DYNAMIC_DISPATCH(block_scatter)(block, column, mean, least, scatter, scratch);
}

void add_symbol_weights(const int32_t* symbols, const double* weights, size_t rows, size_t width,
                        double* counts) {
  HWY_DYNAMIC_DISPATCH(symbol_weights)(symbols, weights, rows, width, counts);
}

void add_weights(const double* weights, size_t rows, size_t width, double* totals) {
  HWY_DYNAMIC_DISPATCH(column_weights)(weights, rows, width, totals);
}

}  // namespace hmm::kernels
#endif
