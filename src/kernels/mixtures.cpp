#include "kernels/mixtures.h"

#include <algorithm>

#include "base/log_math.h"
#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/mixtures.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// Headers that are compiled for each target come after those two.
#include <hwy/contrib/math/math-inl.h>

#include "kernels/exp-inl.h"
#include "kernels/layout-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::kernels::HWY_NAMESPACE {
namespace {

using namespace hmm::HWY_NAMESPACE;
using Wide = hn::CappedTag<double, 8>;

// A component this far below its state's best has no share, which keeps subnormals out.
constexpr double kLeastLogShare = -300;

template <class D>
HWY_INLINE hn::Mask<D> real_states(D d, size_t states, size_t first) {
  return hn::FirstN(d, std::min(states - std::min(states, first), hn::Lanes(d)));
}

// Leaves each state's best score in `peaks`, and each component's distance below it in `memo`.
// A vector spills into the next component's columns, which are therefore written later.
template <class D>
HWY_INLINE void subtract_peaks(D d, MixtureLayout layout, const double* scores, double* peaks,
                               double* memo) {
  const size_t states = layout.states;
  const size_t stride = row_stride(states);
  for (size_t state = 0; state < stride; state += hn::Lanes(d)) {
    auto peak = hn::LoadU(d, scores + state);
    for (size_t k = 1; k < layout.components; ++k) {
      peak = hn::Max(peak, hn::LoadU(d, scores + k * states + state));
    }
    hn::Store(peak, d, peaks + state);
  }
  std::fill_n(memo + layout.sums_at() - MixtureLayout::kSlack, MixtureLayout::kSlack, 0.0);
  for (size_t first = 0; first < layout.components * states; first += states) {
    for (size_t state = 0; state < stride; state += hn::Lanes(d)) {
      const auto gap = hn::Sub(hn::LoadU(d, scores + first + state), hn::Load(d, peaks + state));
      hn::StoreU(gap, d, memo + first + state);
    }
  }
}

// NaN, from a state whose components are all impossible, gives 0.
HWY_INLINE void exponentiate(double* values, size_t count, const double* upcoming) {
  const Wide d;
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    __builtin_prefetch(upcoming + i);
    const auto gap = hn::Load(d, values + i);
    const auto counts = hn::Gt(gap, hn::Set(d, kLeastLogShare));
    const auto share = exp_nonpositive(d, hn::IfThenElseZero(counts, hn::Min(gap, hn::Zero(d))));
    hn::Store(hn::IfThenElseZero(counts, share), d, values + i);
  }
}

template <class D>
HWY_INLINE void add_log_sums(D d, MixtureLayout layout, double* memo, double* peaks) {
  const auto one = hn::Set(d, 1.0);
  for (size_t state = 0; state < row_stride(layout.states); state += hn::Lanes(d)) {
    auto sum = hn::Zero(d);
    for (size_t k = 0; k < layout.components; ++k) {
      sum = hn::Add(sum, hn::LoadU(d, memo + k * layout.states + state));
    }
    const auto real = real_states(d, layout.states, state);
    sum = hn::IfThenElse(real, hn::Max(sum, one), one);
    const auto score = hn::Add(hn::Load(d, peaks + state), hn::Log(d, sum));
    hn::Store(hn::IfThenElse(real, score, hn::Set(d, kLogZero)), d, peaks + state);
    hn::Store(sum, d, memo + layout.sums_at() + state);
  }
}

// score = peak + log(sum over components of exp(component - peak)). Each stage runs over all the
// rows, so that no load waits for an overlapping store.
template <class D>
void sum_block(D d, MixtureLayout layout, const double* components, size_t rows, double* states,
               double* memo) {
  const size_t stride = row_stride(layout.states);
  const size_t width = layout.width();
  const size_t memo_width = layout.memo_width();
  for (size_t row = 0; row < rows; ++row) {
    subtract_peaks(d, layout, components + row * width, states + row * stride,
                   memo + row * memo_width);
  }
  // The memo of a long sequence outgrows the cache, so that of the next block is fetched meanwhile.
  for (size_t row = 0; row < rows; ++row) {
    const double* upcoming = memo + (row + rows) * memo_width;
    __builtin_prefetch(upcoming + layout.sums_at());
    exponentiate(memo + row * memo_width, width, upcoming);
  }
  for (size_t row = 0; row < rows; ++row) {
    add_log_sums(d, layout, memo + row * memo_width, states + row * stride);
  }
}

void sum(MixtureLayout layout, const double* components, size_t rows, double* states,
         double* memo) {
  with_loose_layout(row_stride(layout.states), [&](auto row) HWY_ATTR {
    sum_block(row.kTag, layout, components, rows, states, memo);
  });
}

template <class D>
void split_block(D d, MixtureLayout layout, const double* states, const double* memo, size_t rows,
                 double* components) {
  const size_t stride = row_stride(layout.states);
  const size_t width = layout.width();
  for (size_t row = 0; row < rows; ++row) {
    for (size_t i = 0; i < layout.memo_width(); i += 8) {
      __builtin_prefetch(memo + 16 * layout.memo_width() + i);
    }
    std::fill_n(components + layout.sums_at() - MixtureLayout::kSlack, MixtureLayout::kSlack, 0.0);
    for (size_t first = 0; first < layout.components * layout.states; first += layout.states) {
      for (size_t state = 0; state < stride; state += hn::Lanes(d)) {
        const auto scale =
            hn::Div(hn::Load(d, states + state), hn::Load(d, memo + layout.sums_at() + state));
        hn::StoreU(hn::Mul(scale, hn::LoadU(d, memo + first + state)), d,
                   components + first + state);
      }
    }
    states += stride;
    memo += layout.memo_width();
    components += width;
  }
}

void split(MixtureLayout layout, const double* states, const double* memo, size_t rows,
           double* components) {
  with_loose_layout(row_stride(layout.states), [&](auto row) HWY_ATTR {
    split_block(row.kTag, layout, states, memo, rows, components);
  });
}

}  // namespace
}  // namespace hmm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm::kernels {

HWY_EXPORT(sum);
HWY_EXPORT(split);

void sum_components(MixtureLayout layout, const double* component_scores, size_t rows,
                    double* state_scores, double* memo) {
  HWY_DYNAMIC_DISPATCH(sum)(layout, component_scores, rows, state_scores, memo);
}

void split_weights(MixtureLayout layout, const double* state_weights, const double* memo,
                   size_t rows, double* component_weights) {
  HWY_DYNAMIC_DISPATCH(split)(layout, state_weights, memo, rows, component_weights);
}

}  // namespace hmm::kernels
#endif
