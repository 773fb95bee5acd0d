// The exponential of a vector of doubles, to about one unit in the last place.
#if defined(HMM_KERNELS_EXP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_KERNELS_EXP_INL_H
#undef HMM_KERNELS_EXP_INL_H
#else
#define HMM_KERNELS_EXP_INL_H
#endif

#include "kernels/simd.h"
// The list of targets comes first.
#include <hwy/highway.h>

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// 2^k for whole k up to 1023; 0 below -1022, and for -infinity.
template <class D>
HWY_INLINE hn::Vec<D> power_of_two(D d, hn::Vec<D> k) {
  const auto biased = hn::Add(hn::Max(k, hn::Set(d, -1023.0)), hn::Set(d, 0x1p52 + 1023));
  return hn::BitCast(d, hn::ShiftLeft<52>(hn::BitCast(hn::RebindToUnsigned<D>(), biased)));
}

// exp(x - k log 2), for k within a half of x / log 2: Taylor's series to the 12th power.
template <class D>
HWY_INLINE hn::Vec<D> exp_remainder(D d, hn::Vec<D> x, hn::Vec<D> k) {
  constexpr double kLog2High = 0x1.62e42feep-1;  // short, so that its product with k is exact
  constexpr double kLog2Low = 0x1.a39ef35793c76p-33;
  const auto r = hn::NegMulAdd(k, hn::Set(d, kLog2Low), hn::NegMulAdd(k, hn::Set(d, kLog2High), x));
  const auto square = hn::Mul(r, r);
  auto even = hn::Set(d, 1.0 / 479001600);
  auto odd = hn::Set(d, 1.0 / 39916800);
  even = hn::MulAdd(even, square, hn::Set(d, 1.0 / 3628800));
  odd = hn::MulAdd(odd, square, hn::Set(d, 1.0 / 362880));
  even = hn::MulAdd(even, square, hn::Set(d, 1.0 / 40320));
  odd = hn::MulAdd(odd, square, hn::Set(d, 1.0 / 5040));
  even = hn::MulAdd(even, square, hn::Set(d, 1.0 / 720));
  odd = hn::MulAdd(odd, square, hn::Set(d, 1.0 / 120));
  even = hn::MulAdd(even, square, hn::Set(d, 1.0 / 24));
  odd = hn::MulAdd(odd, square, hn::Set(d, 1.0 / 6));
  even = hn::MulAdd(even, square, hn::Set(d, 0.5));
  return hn::Add(hn::Set(d, 1.0), hn::MulAdd(hn::MulAdd(odd, r, even), square, r));
}

// exp(x) for x at most 0, or -infinity. Gives 0 below about -708.
template <class D>
HWY_INLINE hn::Vec<D> exp_nonpositive(D d, hn::Vec<D> x) {
  const auto bounded = hn::Max(x, hn::Set(d, -710.0));
  const auto k = hn::Round(hn::Mul(bounded, hn::Set(d, std::numbers::log2e)));
  return hn::Mul(exp_remainder(d, bounded, k), power_of_two(d, k));
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
