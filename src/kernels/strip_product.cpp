#include "kernels/strip_product.h"

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/strip_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hmm::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::CappedTag<double, 8>;
constexpr size_t kLanes = hn::MaxLanes(Wide());
constexpr size_t kVectors = kLanes == 8 ? 4 : 2;  // As many as registers allow.

template <size_t kRows>
HWY_INLINE void add_tile(const StripProduct& product, size_t row, size_t column) {
  const Wide d;
  const double* left = product.left + row * product.stride;
  double* out = product.sums + row * product.stride + column;
  hn::Vec<Wide> sums[kRows * kVectors];
  HMM_UNROLL
  for (size_t i = 0; i < kRows * kVectors; ++i) {
    __builtin_prefetch(out + i / kVectors * product.stride + i % kVectors * kLanes);
    sums[i] = hn::Zero(d);
  }
  for (size_t k = 0; k < product.depth; ++k) {
    const double* right = product.strip + k * kStripColumns + column;
    HMM_UNROLL
    for (size_t i = 0; i < kRows * kVectors; ++i) {
      sums[i] = hn::MulAdd(hn::Set(d, left[i / kVectors * product.stride + k]),
                           hn::Load(d, right + i % kVectors * kLanes), sums[i]);
    }
  }
  HMM_UNROLL
  for (size_t i = 0; i < kRows * kVectors; ++i) {
    double* place = out + i / kVectors * product.stride + i % kVectors * kLanes;
    hn::Store(hn::Add(hn::Load(d, place), sums[i]), d, place);
  }
}

void strip_product(const StripProduct product) {
  constexpr size_t kRows = 4;
  for (size_t column = 0; column < kStripColumns; column += kVectors * kLanes) {
    size_t row = 0;
    for (; row + kRows <= product.rows; row += kRows) add_tile<kRows>(product, row, column);
    for (; row < product.rows; ++row) add_tile<1>(product, row, column);
  }
}

}  // namespace
}  // namespace hmm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm::kernels {

HWY_EXPORT(strip_product);

void add_strip_product(const StripProduct& product) {
  HWY_DYNAMIC_DISPATCH(strip_product)(product);
}

}  // namespace hmm::kernels
#endif
