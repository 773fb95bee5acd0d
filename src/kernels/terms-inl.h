// Walking the terms of a vector of states.
#if defined(HMM_KERNELS_TERMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_KERNELS_TERMS_INL_H
#undef HMM_KERNELS_TERMS_INL_H
#else
#define HMM_KERNELS_TERMS_INL_H
#endif

#include <cstddef>
#include <type_traits>

#include "kernels/layout-inl.h"
#include "kernels/terms.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

// For look-up terms whose rows fill one vector. Nothing then indexes a row at run time, so a local
// one can stay in a register.
template <size_t kStride>
struct OneVector : Layout<kStride> {};

template <class L>
inline constexpr bool kIsOneVector = std::is_same_v<L, OneVector<L::kFixedStride>>;

// As with_layout, with OneVector where the terms allow it.
template <class Use>
HWY_INLINE void with_layout_of(const Terms& terms, const Use& use) {
  with_layout(terms.stride, [&]<class L>(L layout) HWY_ATTR {
    if constexpr (L::kFixedStride == L::kLanes) {
      if (!terms.lookups.empty()) return use(OneVector<L::kFixedStride>());
    }
    use(layout);
  });
}

// The terms of the vector of states that starts at `state`.
template <class L>
class VectorTerms {
 public:
  static constexpr size_t kWidth = L::kFixedStride == 4 ? 4 : 8;

  HWY_INLINE VectorTerms(const Terms& terms, size_t state)
      : group_(terms.groups[state / kWidth]),
        others_(terms.others.data()),
        lookups_(terms.lookups.empty() ? nullptr : terms.lookups.data()),
        lane_(state % kWidth) {}

  // Calls use(term, fetch), where fetch(row) gives a row's values at the edges' other ends.
  template <class Use>
  HWY_INLINE void for_each(const Use& use) const {
    if (kIsOneVector<L> || lookups_ != nullptr) {
      for (size_t term = 0; term < group_.end; ++term) {
        const int64_t* others = lookups_ + place(term);
        use(term, [others](const double* row) HWY_ATTR { return look_up(row, others); });
      }
      return;
    }
    for (size_t term = group_.diagonals; term < group_.columns; ++term) {
      const size_t other = others_[term] + lane_;
      use(term, [other](const double* row) HWY_ATTR { return hn::LoadU(L::kTag, row + other); });
    }
    for (size_t term = group_.columns; term < group_.end; ++term) {
      const size_t other = others_[term];
      use(term, [other](const double* row) HWY_ATTR { return hn::Set(L::kTag, row[other]); });
    }
  }

  // Where this vector's part of a term lies in an array that has kWidth values for each.
  [[nodiscard]] HWY_INLINE size_t place(size_t term) const { return term * kWidth + lane_; }

 private:
  static HWY_INLINE typename L::Vector look_up(const double* row, const int64_t* others) {
    const auto places = hn::Load(hn::RebindToSigned<typename L::Tag>(), others);
    if constexpr (L::kLanes == kWidth) {
      return hn::TableLookupLanes(hn::Load(L::kTag, row), hn::IndicesFromVec(L::kTag, places));
    } else {
      return hn::GatherIndex(L::kTag, row, places);
    }
  }

  Terms::Group group_;
  const uint32_t* others_;
  const int64_t* lookups_;
  size_t lane_;
};

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
