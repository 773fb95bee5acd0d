#include "kernels/densities.h"

#include <cmath>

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

void score_poisson(const PoissonTable& table, const double* points, const double* log_factorials,
                   size_t rows, double* scores) {
  HWY_DYNAMIC_DISPATCH(poisson)(table, points, log_factorials, rows, scores);
}

}  // namespace hmm::kernels
#endif
