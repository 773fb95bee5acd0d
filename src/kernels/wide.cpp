#include "kernels/wide.h"

#include <algorithm>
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

// Scores are made wide ahead of the recurrence, so many at a time: their long chains of operations
// then overlap.
constexpr size_t kStepsAhead = 32;

// Writes exp(logs - shift) as wide rows, and returns the sum of the shifts.
template <class L>
HWY_INLINE double widen_scores(L layout, const ScoreRows& logs, size_t steps, double* rows) {
  constexpr auto kTag = L::kTag;
  constexpr double kLeastWithAFraction = -0x1p48;
  const size_t stride = layout.stride();
  double shifts[kStepsAhead];
  double sum = 0;
  for (size_t t = 0; t < steps; ++t) {
    sum += shifts[t] = hn::GetLane(layout.shift_of(layout.scores(logs, t)));
  }
  for (size_t t = 0; t < steps; ++t, rows += 2 * stride) {
    const double* scores = layout.scores(logs, t);
    for (size_t j = 0; j < stride; j += L::kLanes) {
      const auto log = hn::Sub(hn::Load(kTag, scores + j), hn::Set(kTag, shifts[t]));
      const auto exponent = hn::Round(hn::Mul(log, hn::Set(kTag, std::numbers::log2e)));
      const auto whole = hn::Lt(log, hn::Set(kTag, kLeastWithAFraction));
      hn::Store(
          exp_remainder(kTag, hn::IfThenZeroElse(whole, log), hn::IfThenZeroElse(whole, exponent)),
          kTag, rows + j);
      hn::Store(exponent, kTag, rows + stride + j);
    }
  }
  return sum;
}

// `alpha` may be `scores`.
template <class L>
HWY_INLINE void observe(L layout, const double* prediction, const double* scores, bool normalising,
                        double* alpha) {
  constexpr auto kTag = L::kTag;
  const size_t stride = layout.stride();
  for (size_t j = 0; j < stride; j += L::kLanes) {
    auto mantissa = hn::Mul(hn::Load(kTag, scores + j), hn::Load(kTag, prediction + j));
    auto exponent =
        hn::Add(hn::Load(kTag, scores + stride + j), hn::Load(kTag, prediction + stride + j));
    if (normalising) normalise(kTag, mantissa, exponent);
    hn::Store(mantissa, kTag, alpha + j);
    hn::Store(exponent, kTag, alpha + stride + j);
  }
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

// The row of a table that a step works on: a local copy where that can stay in registers, which
// spares each step the wait for its own stores, and otherwise the row itself.
template <class L, size_t kVectors>
class WorkingRow {
 public:
  HWY_INLINE double* at(double* row) { return kIsOneVector<L> ? local_ : row; }
  HWY_INLINE void load(const double* row) { copy(row, local_); }
  HWY_INLINE void store(double* row) const { copy(local_, row); }

 private:
  static HWY_INLINE void copy(const double* from, double* to) {
    HMM_UNROLL
    for (size_t i = 0; kIsOneVector<L> && i < kVectors * L::kLanes; i += L::kLanes) {
      hn::Store(hn::Load(L::kTag, from + i), L::kTag, to + i);
    }
  }

  alignas(kAlignment) double local_[kVectors * L::kLanes] = {};
};

template <class L>
double forward(L layout, const Terms& incoming, const ScoreRows logs, size_t steps,
               const WideTables tables) {
  const size_t row = 2 * layout.stride();
  constexpr size_t kAhead = L::kFixed ? kStepsAhead : 1;
  WorkingRow<L, 2> prediction;
  WorkingRow<L, 2> alpha;
  prediction.load(tables.predictions);
  double shifts = 0;
  for (size_t t = 0; t < steps; ++t) {
    double* alpha_row = tables.alpha + t * row;
    double* next_row = tables.predictions + (t + 1) * row;
    if (t % kAhead == 0)
      shifts += widen_scores(layout, logs.from(t), std::min(kAhead, steps - t), alpha_row);
    observe(layout, prediction.at(next_row - row), alpha_row, t % kStepsBetweenNormalising == 0,
            alpha.at(alpha_row));
    predict(layout, incoming, alpha.at(alpha_row), prediction.at(next_row));
    alpha.store(alpha_row);
    prediction.store(next_row);
  }
  return shifts;
}

template <class L>
void backward(L layout, const Terms& outgoing, const WideTables tables, size_t steps,
              double* posteriors, double* counts, double* scratch) {
  const size_t stride = layout.stride();
  WorkingRow<L, 1> posterior;
  WorkingRow<L, 2> ratios;
  posterior.load(posteriors + steps * stride);
  for (size_t t = steps; t-- > 0;) {
    double* row = posteriors + t * stride;
    divide(layout, posterior.at(row + stride), tables.predictions + (t + 1) * 2 * stride,
           ratios.at(scratch));
    smooth(layout, outgoing, tables.alpha + t * 2 * stride, ratios.at(scratch), posterior.at(row),
           counts);
    posterior.store(row);
  }
}

}  // namespace

double run_wide_forward(const Terms& incoming, const ScoreRows& logs, size_t steps,
                        const WideTables& tables) {
  double shifts = 0;
  with_layout_of(incoming, [&](auto layout) HWY_ATTR {
    shifts = forward(layout, incoming, logs, steps, tables);
  });
  return shifts;
}

void run_wide_backward(const Terms& outgoing, const WideTables& tables, size_t steps,
                       double* posteriors, double* counts, double* scratch) {
  with_layout_of(outgoing, [&](auto layout) HWY_ATTR {
    backward(layout, outgoing, tables, steps, posteriors, counts, scratch);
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
