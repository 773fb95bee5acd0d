#include "kernels/gaps.h"

#include <algorithm>
#include <cmath>

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/gaps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/layout-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::kernels::HWY_NAMESPACE {
namespace {

using namespace hmm::HWY_NAMESPACE;

// In every lane.
template <class L>
HWY_INLINE typename L::Vector dot(L layout, const double* left, const double* right) {
  auto sum = hn::Zero(L::kTag);
  for (size_t i = 0; i < layout.stride(); i += L::kLanes) {
    sum = hn::MulAdd(hn::Load(L::kTag, left + i), hn::Load(L::kTag, right + i), sum);
  }
  return hn::SumOfLanes(L::kTag, sum);
}

// Modified Gram-Schmidt: takes the first `count` axes out of a row, and returns its squared length.
template <class L>
HWY_INLINE double remove_axes(L layout, const double* axes, size_t count, double* row,
                              double* coordinates) {
  for (size_t k = 0; k < count; ++k, axes += layout.stride()) {
    const auto along = dot(layout, axes, row);
    coordinates[k] = hn::GetLane(along);
    for (size_t i = 0; i < layout.stride(); i += L::kLanes) {
      hn::Store(hn::NegMulAdd(along, hn::Load(L::kTag, axes + i), hn::Load(L::kTag, row + i)),
                L::kTag, row + i);
    }
  }
  return hn::GetLane(dot(layout, row, row));
}

template <class L>
HWY_INLINE double factor(L layout, const GapBasis basis) {
  constexpr double kRange = 1e100;  // The product goes into the logarithm before it can overflow.
  double log = 0;
  double product = 1;
  for (size_t k = 0; k < basis.count; ++k) {
    double* axis = basis.axes + k * layout.stride();
    double* column = basis.triangle + k * basis.count;
    const double* source = basis.whitener + basis.missing[k] * layout.stride();
    for (size_t i = 0; i < layout.stride(); i += L::kLanes) {
      hn::Store(hn::Load(L::kTag, source + i), L::kTag, axis + i);
    }
    column[k] = std::sqrt(remove_axes(layout, basis.axes, k, axis, column));
    const auto scale = hn::Set(L::kTag, 1 / column[k]);
    for (size_t i = 0; i < layout.stride(); i += L::kLanes) {
      hn::Store(hn::Mul(scale, hn::Load(L::kTag, axis + i)), L::kTag, axis + i);
    }
    product *= column[k];
    if (k + 1 == basis.count || product > kRange || product < 1 / kRange) {
      log += std::log(product);
      product = 1;
    }
  }
  return log;
}

template <class L>
HWY_INLINE double project(L layout, const GapBasis basis, const double* point, const double* mean,
                          double* coordinates, double* scratch) {
  constexpr auto kTag = L::kTag;
  const size_t stride = layout.stride();
  double* offsets = scratch + stride;
  for (size_t j = 0; j < basis.features; ++j) offsets[j] = point[j] - mean[j];
  for (size_t k = 0; k < basis.count; ++k) offsets[basis.missing[k]] = 0;
  for (size_t i = 0; i < stride; i += L::kLanes) {
    const auto add_term = [&](size_t j, typename L::Vector sum) HWY_ATTR {
      return hn::MulAdd(hn::Set(kTag, offsets[j]), hn::Load(kTag, basis.whitener + j * stride + i),
                        sum);
    };
    const size_t end = std::min(i + L::kLanes, basis.features);
    auto even = hn::Zero(kTag);
    auto odd = end % 2 == 1 ? add_term(end - 1, even) : even;
    for (size_t j = 0; j + 1 < end; j += 2) {
      even = add_term(j, even);
      odd = add_term(j + 1, odd);
    }
    hn::Store(hn::Add(even, odd), kTag, scratch + i);
  }
  return remove_axes(layout, basis.axes, basis.count, scratch, coordinates);
}

double run_factor(const GapBasis& basis) {
  double log = 0;
  with_layout(row_stride(basis.features),
              [&](auto layout) HWY_ATTR { log = factor(layout, basis); });
  return log;
}

double run_project(const GapBasis& basis, const double* point, const double* mean,
                   double* coordinates, double* scratch) {
  double squares = 0;
  with_layout(row_stride(basis.features), [&](auto layout) HWY_ATTR {
    squares = project(layout, basis, point, mean, coordinates, scratch);
  });
  return squares;
}

}  // namespace
}  // namespace hmm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm::kernels {

HWY_EXPORT(run_factor);
HWY_EXPORT(run_project);

double factor_gaps(const GapBasis& basis) { return HWY_DYNAMIC_DISPATCH(run_factor)(basis); }

double project_on_gaps(const GapBasis& basis, const double* point, const double* mean,
                       double* coordinates, double* scratch) {
  return HWY_DYNAMIC_DISPATCH(run_project)(basis, point, mean, coordinates, scratch);
}

}  // namespace hmm::kernels
#endif
