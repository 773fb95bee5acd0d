#include "kernels/densities.h"

#include <algorithm>
#include <cmath>

#include "base/log_math.h"
#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/densities.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/layout-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::kernels::HWY_NAMESPACE {
namespace {

using namespace hmm::HWY_NAMESPACE;
using Wide = hn::CappedTag<double, 8>;

template <class T>
bool values_within(const T* values, size_t count, T limit) {
  const hn::ScalableTag<T> d;
  const size_t lanes = hn::Lanes(d);
  const auto most = hn::Set(d, limit);
  auto beyond = hn::FirstN(d, 0);
  size_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    beyond = hn::Or(beyond, hn::Gt(hn::Abs(hn::LoadU(d, values + i)), most));
  }
  for (; i < count; ++i) {
    if (std::abs(values[i]) > limit) return false;
  }
  return hn::AllFalse(d, beyond);
}

bool doubles_within(const double* values, size_t count, double limit) {
  return values_within(values, count, limit);
}

bool floats_within(const float* values, size_t count, float limit) {
  return values_within(values, count, limit);
}

bool any_nan(const double* values, size_t count) {
  const Wide d;
  auto whole = hn::FirstN(d, hn::Lanes(d));
  size_t i = 0;
  for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
    const auto value = hn::LoadU(d, values + i);
    whole = hn::And(whole, hn::Eq(value, value));
  }
  for (; i < count; ++i) {
    if (std::isnan(values[i])) return true;
  }
  return !hn::AllTrue(d, whole);
}

void widen_floats(const float* values, size_t count, double* wide) {
  const Wide d;
  const hn::Rebind<float, Wide> floats;
  size_t i = 0;
  for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
    hn::StoreU(hn::PromoteTo(d, hn::LoadU(floats, values + i)), d, wide + i);
  }
  for (; i < count; ++i) wide[i] = values[i];
}

// score = constant + sum over features of scale * (x - mean)^2, with a Gaussian in each lane.
// The difference comes first: expanding the square would cancel for data far from 0.
// Returns false if a point had a NaN, which only the version with kGaps can take.
template <size_t kRows, bool kGaps, class D>
HWY_INLINE bool diagonal_tile(D d, const DiagonalTable& table, size_t column, const double* points,
                              double* scores) {
  const size_t features = table.features;
  const size_t width = table.width;
  hn::Vec<D> sums[kRows];
  const auto first = hn::Load(d, (kGaps ? table.log_weights : table.constants) + column);
  HMM_UNROLL
  for (size_t row = 0; row < kRows; ++row) sums[row] = first;
  for (size_t feature = 0; feature < features; ++feature) {
    const size_t at = feature * width + column;
    // A tile is read across its rows, which the processor does not foresee: fetch a later one.
    __builtin_prefetch(points + (2 * features + feature) * kRows);
    const auto mean = hn::Load(d, table.means + at);
    const auto scale = hn::Load(d, table.scales + at);
    HMM_UNROLL
    for (size_t row = 0; row < kRows; ++row) {
      const auto x = hn::Set(d, points[row * features + feature]);
      const auto offset = hn::Sub(mean, x);
      const auto sum = hn::MulAdd(hn::Mul(offset, scale), offset, sums[row]);
      sums[row] =
          kGaps ? hn::IfThenElse(hn::Eq(x, x),
                                 hn::Add(sum, hn::Load(d, table.log_normalisers + at)), sums[row])
                : sum;
    }
  }
  auto total = hn::Zero(d);
  HMM_UNROLL
  for (size_t row = 0; row < kRows; ++row) {
    hn::Store(sums[row], d, scores + row * width + column);
    total = hn::Add(total, sums[row]);
  }
  return hn::AllTrue(d, hn::Eq(total, total));
}

template <size_t kRows, class D>
HWY_INLINE void diagonal_rows(D d, const DiagonalTable& table, const double* points,
                              double* scores) {
  bool whole = true;
  for (size_t column = 0; column < table.width; column += hn::Lanes(d)) {
    whole = whole && diagonal_tile<kRows, false>(d, table, column, points, scores);
    if (!whole) diagonal_tile<kRows, true>(d, table, column, points, scores);
  }
}

template <class D>
void diagonal_block(D d, const DiagonalTable table, const double* points, size_t rows,
                    double* scores) {
  constexpr size_t kRows = 8;
  size_t row = 0;
  for (; row + kRows <= rows; row += kRows) {
    diagonal_rows<kRows>(d, table, points + row * table.features, scores + row * table.width);
  }
  for (; row < rows; ++row) {
    diagonal_rows<1>(d, table, points + row * table.features, scores + row * table.width);
  }
}

void diagonal(const DiagonalTable& table, const double* points, size_t rows, double* scores) {
  with_loose_layout(table.width, [&](auto row) HWY_ATTR {
    diagonal_block(row.kTag, table, points, rows, scores);
  });
}

// Adds one feature's terms to the rows of z from `from`. `factors` is its column of the whitener.
template <size_t kRows, size_t kVectors>
HWY_INLINE void add_terms(const double* factors, size_t features, const double* offsets,
                          size_t from, hn::Vec<Wide> (&z)[kRows][kVectors]) {
  const Wide d;
  HMM_UNROLL
  for (size_t row = from; row < kRows; ++row) {
    const auto factor = hn::Set(d, factors[row * features]);
    HMM_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      z[row][v] = hn::MulAdd(factor, hn::Load(d, offsets + v * hn::Lanes(d)), z[row][v]);
    }
  }
}

// Adds to `squares` those of z = whitener * offsets, for `rows` rows from `first`, kRows at most.
// `offsets` has a row of kVectors vectors for each feature, with a point in each lane.
template <size_t kRows, size_t kVectors>
HWY_INLINE void add_whitened(const double* whitener, size_t features, size_t first, size_t rows,
                             const double* offsets, hn::Vec<Wide> (&squares)[kVectors]) {
  if constexpr (kRows > 1) {
    if (rows < kRows) {
      add_whitened<kRows - 1>(whitener, features, first, rows, offsets, squares);
      return;
    }
  }
  const size_t tile = kVectors * hn::Lanes(Wide());
  const double* factors = whitener + first * features;
  hn::Vec<Wide> z[kRows][kVectors];
  HMM_UNROLL
  for (auto& row : z) {
    HMM_UNROLL
    for (auto& value : row) value = hn::Zero(Wide());
  }
  for (size_t feature = 0; feature < first; ++feature) {
    add_terms(factors + feature, features, offsets + feature * tile, 0, z);
  }
  HMM_UNROLL
  for (size_t row = 0; row < kRows; ++row) {
    add_terms(factors + first + row, features, offsets + (first + row) * tile, row, z);
    HMM_UNROLL
    for (size_t v = 0; v < kVectors; ++v) squares[v] = hn::MulAdd(z[row][v], z[row][v], squares[v]);
  }
}

// score = constant - |whitener * (x - mean)|^2 / 2, for the points in `columns`.
template <size_t kVectors>
HWY_INLINE void full_gaussian(const FullTable& table, size_t gaussian, const double* columns,
                              double* offsets, double* scores) {
  const Wide d;
  const size_t lanes = hn::Lanes(d);
  const size_t features = table.features;
  for (size_t feature = 0; feature < features; ++feature) {
    const auto mean = hn::Set(d, table.means[gaussian * features + feature]);
    HMM_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      const size_t at = (feature * kVectors + v) * lanes;
      hn::Store(hn::Sub(hn::Load(d, columns + at), mean), d, offsets + at);
    }
  }
  hn::Vec<Wide> squares[kVectors];
  HMM_UNROLL
  for (auto& square : squares) square = hn::Zero(d);
  const double* whitener =
      table.whiteners +
      (gaussian < table.matrices ? gaussian : gaussian % table.matrices) * features * features;
  constexpr size_t kRows = hn::MaxLanes(Wide()) == 8 ? 5 : 2;  // As many as registers allow.
  for (size_t first = 0; first < features; first += kRows) {
    add_whitened<kRows>(whitener, features, first, features - first, offsets, squares);
  }
  const auto constant = hn::Set(d, table.constants[gaussian]);
  HMM_UNROLL
  for (size_t v = 0; v < kVectors; ++v) {
    hn::Store(hn::MulAdd(squares[v], hn::Set(d, -0.5), constant), d, scores + v * lanes);
  }
}

// Scores up to kVectors vectors of points. With the points in the lanes, none is idle however few
// the states are.
template <size_t kVectors>
void full_tile(const FullTable table, const double* points, size_t rows, double* scores,
               double* scratch) {
  const size_t tile = kVectors * hn::Lanes(Wide());
  double* columns = scratch;
  double* offsets = columns + table.features * tile;
  double* results = offsets + table.features * tile;
  if (rows < tile) std::fill_n(columns, table.features * tile, 0.0);
  for (size_t feature = 0; feature < table.features; ++feature) {
    HMM_UNROLL
    for (size_t row = 0; row < rows; ++row) {
      columns[feature * tile + row] = points[row * table.features + feature];
    }
  }
  const size_t values = tile * table.features;
  for (size_t column = 0; column < table.width; ++column) {
    // The next tile is fetched while this one is worked on.
    for (size_t at = 8 * column; at < values; at += 8 * table.width) {
      __builtin_prefetch(points + values + at);
    }
    if (column < table.gaussians) {
      full_gaussian<kVectors>(table, column, columns, offsets, results);
    } else if (column == table.gaussians) {
      std::fill_n(results, tile, kLogZero);
    }
    HMM_UNROLL
    for (size_t row = 0; row < rows; ++row) scores[row * table.width + column] = results[row];
  }
}

void full(const FullTable& table, const double* points, size_t rows, double* scores,
          double* scratch) {
  constexpr size_t kVectors = 4;
  static_assert(kVectors * hn::MaxLanes(Wide()) <= kMostTileRows);
  const size_t lanes = hn::Lanes(Wide());
  for (size_t row = 0; row < rows;) {
    const bool many = rows - row > 2 * lanes;
    const size_t taken = std::min(rows - row, many ? kVectors * lanes : lanes);
    const auto tile = many ? full_tile<kVectors> : full_tile<1>;
    tile(table, points + row * table.features, taken, scores + row * table.width, scratch);
    row += taken;
  }
}

// score = sum over features of (count * log rate - rate - log count!), where 0 * log 0 is 0.
template <class D>
void poisson_block(D d, const PoissonTable table, const double* points,
                   const double* log_factorials, size_t rows, double* scores) {
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < table.width; column += hn::Lanes(d)) {
      auto sum = hn::Sub(hn::Load(d, table.zeros + column), hn::Set(d, log_factorials[row]));
      for (size_t feature = 0; feature < table.features; ++feature) {
        const size_t at = feature * table.width + column;
        const auto count = hn::Set(d, points[row * table.features + feature]);
        const auto gain = hn::Mul(count, hn::Load(d, table.log_rates + at));
        sum = hn::Add(sum, hn::IfThenElseZero(hn::Gt(count, hn::Zero(d)), gain));
        sum = hn::Sub(sum, hn::IfThenElseZero(hn::Eq(count, count), hn::Load(d, table.rates + at)));
      }
      hn::Store(sum, d, scores + row * table.width + column);
    }
  }
}

void poisson(const PoissonTable& table, const double* points, const double* log_factorials,
             size_t rows, double* scores) {
  with_loose_layout(table.width, [&](auto row) HWY_ATTR {
    poisson_block(row.kTag, table, points, log_factorials, rows, scores);
  });
}

}  // namespace
}  // namespace hmm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm::kernels {

HWY_EXPORT(doubles_within);
HWY_EXPORT(floats_within);
HWY_EXPORT(any_nan);
HWY_EXPORT(widen_floats);
HWY_EXPORT(diagonal);
HWY_EXPORT(full);
HWY_EXPORT(poisson);

bool all_within(const double* values, size_t count, double limit) {
  return HWY_DYNAMIC_DISPATCH(doubles_within)(values, count, limit);
}

bool all_within(const float* values, size_t count, float limit) {
  return HWY_DYNAMIC_DISPATCH(floats_within)(values, count, limit);
}

bool has_nan(const double* values, size_t count) {
  return HWY_DYNAMIC_DISPATCH(any_nan)(values, count);
}

void widen(const float* values, size_t count, double* wide) {
  HWY_DYNAMIC_DISPATCH(widen_floats)(values, count, wide);
}

void score_diagonal(const DiagonalTable& table, const double* points, size_t rows, double* scores) {
  HWY_DYNAMIC_DISPATCH(diagonal)(table, points, rows, scores);
}

void score_full(const FullTable& table, const double* points, size_t rows, double* scores,
                double* scratch) {
  HWY_DYNAMIC_DISPATCH(full)(table, points, rows, scores, scratch);
}

void score_poisson(const PoissonTable& table, const double* points, const double* log_factorials,
                   size_t rows, double* scores) {
  HWY_DYNAMIC_DISPATCH(poisson)(table, points, log_factorials, rows, scores);
}

}  // namespace hmm::kernels
#endif
