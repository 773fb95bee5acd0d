#include "kernels/wide.h"

#include <cstdint>
#include <limits>

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/wide.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/exp-inl.h"
#include "kernels/terms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

// An exponent that may be subtracted from -infinity without giving NaN.
template <class D>
HWY_INLINE hn::Vec<D> finite(D d, hn::Vec<D> exponent) {
  return hn::Max(exponent, hn::Set(d, std::numeric_limits<double>::lowest()));
}

// A step multiplies a mantissa by 0.7 to 2^15. Bringing it back at every step would make the
// exponents wait for the mantissas.
constexpr size_t kStepsBetweenNormalising = 8;

// Brings mantissas into [1, 2).
template <class D>
HWY_INLINE void normalise(D d, hn::Vec<D>& mantissa, hn::Vec<D>& exponent) {
  const hn::RebindToUnsigned<D> bits;
  const auto field = hn::BitCast(d, hn::ShiftRight<52>(hn::BitCast(bits, mantissa)));
  const auto carry = hn::Sub(hn::Or(field, hn::Set(d, 0x1p52)), hn::Set(d, 0x1p52 + 1023));
  const auto fraction = hn::And(mantissa, hn::BitCast(d, hn::Set(bits, (uint64_t{1} << 52U) - 1)));
  mantissa = hn::Or(fraction, hn::Set(d, 1.0));
  exponent = hn::Add(exponent, carry);
}

// Returns the shift.
template <class L>
HWY_INLINE double observe(L layout, const double* prediction, const double* logs, bool normalising,
                          double* alpha) {
  constexpr auto kTag = L::kTag;
  constexpr double kLeastWithAFraction = -0x1p48;
  const size_t stride = layout.stride();
  const auto shift = layout.shift_of(logs);
  for (size_t j = 0; j < stride; j += L::kLanes) {
    const auto log = hn::Sub(hn::Load(kTag, logs + j), shift);
    auto exponent = hn::Round(hn::Mul(log, hn::Set(kTag, std::numbers::log2e)));
    const auto whole = hn::Lt(log, hn::Set(kTag, kLeastWithAFraction));
    auto mantissa =
        exp_remainder(kTag, hn::IfThenZeroElse(whole, log), hn::IfThenZeroElse(whole, exponent));
    mantissa = hn::Mul(mantissa, hn::Load(kTag, prediction + j));
    exponent = hn::Add(exponent, hn::Load(kTag, prediction + stride + j));
    if (normalising) normalise(kTag, mantissa, exponent);
    hn::Store(mantissa, kTag, alpha + j);
    hn::Store(exponent, kTag, alpha + stride + j);
  }
  return hn::GetLane(shift);
}

// Each sum is taken in units of its largest term's exponent.
template <class L>
HWY_INLINE void predict(L layout, const Terms& incoming, const double* alpha, double* prediction) {
  constexpr auto kTag = L::kTag;
  const size_t stride = layout.stride();
  const double* weights = incoming.weights.data();
  for (size_t j = 0; j < stride; j += L::kLanes) {
    const VectorTerms<L> terms(incoming, j);
    const auto exponent_of = [&](size_t term, auto fetch) HWY_ATTR {
      return hn::Add(fetch(alpha + stride), hn::Load(L::kTag, weights + terms.place(2 * term + 1)));
    };
    auto top = hn::Set(kTag, kLogZero);
    terms.for_each([&](size_t term, auto fetch)
                       HWY_ATTR { top = hn::Max(top, exponent_of(term, fetch)); });
    const auto unit = finite(kTag, top);
    auto sum = hn::Zero(kTag);
    terms.for_each([&](size_t term, auto fetch) HWY_ATTR {
      const auto value = hn::Mul(fetch(alpha), hn::Load(L::kTag, weights + terms.place(2 * term)));
      sum = hn::MulAdd(value, power_of_two(L::kTag, hn::Sub(exponent_of(term, fetch), unit)), sum);
    });
    hn::Store(sum, kTag, prediction + j);
    hn::Store(top, kTag, prediction + stride + j);
  }
}

// ratios = posteriors / prediction, as a wide row with its exponents negated.
template <class L>
HWY_INLINE void divide(L layout, const double* posteriors, const double* prediction,
                       double* ratios) {
  constexpr auto kTag = L::kTag;
  const size_t stride = layout.stride();
  for (size_t j = 0; j < stride; j += L::kLanes) {
    // The mantissa of a possible state is well above this, and an impossible one has posterior 0.
    const auto mantissa = hn::Max(hn::Load(kTag, prediction + j), hn::Set(kTag, 0x1p-64));
    const auto inverse = hn::Div(hn::Set(kTag, 1.0), mantissa);
    hn::Store(hn::Mul(hn::Load(kTag, posteriors + j), inverse), kTag, ratios + j);
    hn::Store(finite(kTag, hn::Load(kTag, prediction + stride + j)), kTag, ratios + stride + j);
  }
}

template <class L>
HWY_INLINE void smooth(L layout, const Terms& outgoing, const double* alpha, const double* ratios,
                       double* posteriors, double* counts) {
  constexpr auto kTag = L::kTag;
  const size_t stride = layout.stride();
  const double* weights = outgoing.weights.data();
  for (size_t i = 0; i < stride; i += L::kLanes) {
    const VectorTerms<L> terms(outgoing, i);
    const auto mantissa = hn::Load(kTag, alpha + i);
    const auto exponent = hn::Load(kTag, alpha + stride + i);
    auto sum = hn::Zero(kTag);
    terms.for_each([&](size_t term, auto fetch) HWY_ATTR {
      const auto reach = hn::Add(exponent, hn::Load(L::kTag, weights + terms.place(2 * term + 1)));
      const auto share =
          hn::Mul(hn::Mul(mantissa, hn::Load(L::kTag, weights + terms.place(2 * term))),
                  power_of_two(L::kTag, hn::Sub(reach, fetch(ratios + stride))));
      const auto pair = hn::Mul(share, fetch(ratios));
      sum = hn::Add(sum, pair);
      if (counts == nullptr) return;
      double* count = counts + terms.place(term);
      hn::Store(hn::Add(hn::Load(L::kTag, count), pair), L::kTag, count);
    });
    hn::Store(sum, kTag, posteriors + i);
  }
}

}  // namespace

double run_wide_forward(const Terms& incoming, const ScoreRows& logs, size_t steps,
                        const WideTables& tables) {
  const size_t row = 2 * incoming.stride;
  double shifts = 0;
  with_layout(incoming.stride, [&](auto layout) HWY_ATTR {
    for (size_t t = 0; t < steps; ++t) {
      double* alpha = tables.alpha + t * row;
      shifts += observe(layout, tables.predictions + t * row, layout.scores(logs, t),
                        t % kStepsBetweenNormalising == 0, alpha);
      predict(layout, incoming, alpha, tables.predictions + (t + 1) * row);
    }
  });
  return shifts;
}

void run_wide_backward(const Terms& outgoing, const WideTables& tables, size_t steps,
                       double* posteriors, double* counts, double* scratch) {
  const size_t stride = outgoing.stride;
  with_layout(stride, [&](auto layout) HWY_ATTR {
    for (size_t t = steps; t-- > 0;) {
      double* row = posteriors + t * stride;
      divide(layout, row + stride, tables.predictions + (t + 1) * 2 * stride, scratch);
      smooth(layout, outgoing, tables.alpha + t * 2 * stride, scratch, row, counts);
    }
  });
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(run_wide_forward);
HWY_EXPORT(run_wide_backward);

double wide_forward(const Terms& incoming, const ScoreRows& logs, size_t steps,
                    const WideTables& tables) {
  return HWY_DYNAMIC_DISPATCH(run_wide_forward)(incoming, logs, steps, tables);
}

void wide_backward(const Terms& outgoing, const WideTables& tables, size_t steps,
                   double* posteriors, double* counts, double* scratch) {
  HWY_DYNAMIC_DISPATCH(run_wide_backward)(outgoing, tables, steps, posteriors, counts, scratch);
}

}  // namespace hmm
#endif
