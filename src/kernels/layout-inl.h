// Rows of per-state values as vectors.
#if defined(HMM_KERNELS_LAYOUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_KERNELS_LAYOUT_INL_H
#undef HMM_KERNELS_LAYOUT_INL_H
#else
#define HMM_KERNELS_LAYOUT_INL_H
#endif

#include "kernels/simd.h"
// The list of targets comes first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstddef>

#include "base/log_math.h"
#include "kernels/rows.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A stride that is known when compiling, so that loops over a row unroll; 0 stands for any.
template <size_t kStride>
struct Layout {
  using Tag = hn::CappedTag<double, kStride == 4 ? 4 : 8>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag kTag{};
  static constexpr size_t kLanes = hn::MaxLanes(kTag);
  static constexpr bool kFixed = kStride != 0;
  static constexpr size_t kFixedStride = kStride;

  size_t any_stride = 0;

  [[nodiscard]] HWY_INLINE size_t stride() const { return kFixed ? kStride : any_stride; }

  // The row of `table` for one step.
  [[nodiscard]] HWY_INLINE const double* scores(const ScoreRows& table, size_t step) const {
    return table.row(step, stride());
  }

  // Asks for a long row ahead of its use, which the hardware does not foresee.
  HWY_INLINE void prefetch(const double* row) const {
    for (size_t j = 0; !kFixed && j < stride(); j += 8) hwy::Prefetch(row + j);
  }

  // The largest lane in every lane. Highway's emulated MaxOfLanes is never below the lowest finite
  // value, which would make an impossible path possible.
  [[nodiscard]] static HWY_INLINE Vector max_of_logs(Vector logs) {
#if HWY_TARGET == HWY_EMU128
    if (hn::AllTrue(kTag, hn::Eq(logs, hn::Set(kTag, kLogZero)))) return logs;
#endif
    return hn::MaxOfLanes(kTag, logs);
  }

  // The largest value of a row in every lane, or 0 if all are -infinity.
  [[nodiscard]] HWY_INLINE Vector shift_of(const double* logs) const {
    auto top = hn::Load(kTag, logs);
    for (size_t i = kLanes; i < stride(); i += kLanes) top = hn::Max(top, hn::Load(kTag, logs + i));
    top = max_of_logs(top);
    return hn::IfThenZeroElse(hn::Eq(top, hn::Set(kTag, kLogZero)), top);
  }
};

// Calls use(layout), with a fixed layout for rows of one or two vectors.
template <class Use>
HWY_INLINE void with_layout(size_t stride, const Use& use) {
  if (stride == 4) return use(Layout<4>());
  if constexpr (Layout<0>::kLanes >= 4) {
    if (stride == 8) return use(Layout<8>());
  }
  if constexpr (Layout<0>::kLanes >= 8) {
    if (stride == 16) return use(Layout<16>());
  }
  use(Layout<0>{stride});
}

// The same with less code, for kernels that gain little from unrolling.
template <class Use>
HWY_INLINE void with_loose_layout(size_t stride, const Use& use) {
  if (stride == 4) return use(Layout<4>());
  use(Layout<0>{stride});
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
