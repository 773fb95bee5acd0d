// The row that a recurrence carries from step to step.
#if defined(HMM_KERNELS_RUNNING_ROW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_KERNELS_RUNNING_ROW_INL_H
#undef HMM_KERNELS_RUNNING_ROW_INL_H
#else
#define HMM_KERNELS_RUNNING_ROW_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "kernels/product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

// A row of any length, which lives in the table that it was last written to.
template <class L>
class RowInMemory {
 public:
  HWY_INLINE void start(const double* row) { values_ = row; }

  // Calls use(first state, vector) for each vector.
  template <class Use>
  HWY_INLINE void visit(L layout, const Use& use) const {
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) use(j, hn::Load(L::kTag, values_ + j));
  }

  // Replaces each vector by change(first state, vector), and writes the row to `out`.
  template <class Change>
  HWY_INLINE void update(L layout, double* out, const Change& change) {
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      hn::Store(change(j, hn::Load(L::kTag, values_ + j)), L::kTag, out + j);
    }
    values_ = out;
  }

  // Multiplies each row by a packed matrix. `out` has the room for it, and gets it if kWrite.
  template <class Ring, bool kWrite, size_t kCount>
  static HWY_INLINE void multiply(L layout, const double* matrix, size_t depth,
                                  std::array<RowInMemory, kCount>& rows,
                                  const std::array<double*, kCount>& out) {
    std::array<const double*, kCount> in;
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
      in[r] = rows[r].values_;
      rows[r].values_ = out[r];
    }
    multiply_rows<Ring>(layout, matrix, depth, in, out);
  }

 private:
  const double* values_ = nullptr;
};

// The same for one or two vectors: a trip through memory would double the time of a step.
template <class L>
class RowInRegisters {
 public:
  HWY_INLINE void start(const double* row) {
    HMM_UNROLL for (size_t v = 0; v < kVectors; ++v) {
      vectors_[v] = hn::Load(L::kTag, row + v * L::kLanes);
    }
  }

  template <class Use>
  HWY_INLINE void visit(L /*layout*/, const Use& use) const {
    HMM_UNROLL for (size_t v = 0; v < kVectors; ++v) use(v * L::kLanes, vectors_[v]);
  }

  template <class Change>
  HWY_INLINE void update(L /*layout*/, double* out, const Change& change) {
    HMM_UNROLL for (size_t v = 0; v < kVectors; ++v) {
      vectors_[v] = change(v * L::kLanes, vectors_[v]);
      hn::Store(vectors_[v], L::kTag, out + v * L::kLanes);
    }
  }

  template <class Ring, bool kWrite, size_t kCount>
  static HWY_INLINE void multiply(L layout, const double* matrix, size_t /*depth*/,
                                  std::array<RowInRegisters, kCount>& rows,
                                  const std::array<double*, kCount>& out) {
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
      rows[r].template multiply_by<Ring, kCount == 1 ? 4 : 2>(matrix);
      if constexpr (kWrite) {
        rows[r].update(layout, out[r], [](size_t, auto value) HWY_ATTR { return value; });
      }
    }
  }

 private:
  static constexpr size_t kStates = L::kFixedStride;
  static constexpr size_t kVectors = kStates / L::kLanes;

  // More partial sums shorten the wait for one row; fewer save work where rows overlap.
  template <class Ring, size_t kSplit>
  HWY_INLINE void multiply_by(const double* matrix) {
    constexpr auto kTag = L::kTag;
    typename L::Vector sums[kSplit][kVectors];
    HMM_UNROLL for (size_t i = 0; i < kStates; ++i) {
      const auto lane = hn::Set(hn::RebindToSigned<typename L::Tag>(), int64_t(i % L::kLanes));
      const auto value =
          hn::TableLookupLanes(vectors_[i / L::kLanes], hn::IndicesFromVec(kTag, lane));
      HMM_UNROLL for (size_t v = 0; v < kVectors; ++v) {
        const auto weight = hn::Load(kTag, matrix + i * kStates + v * L::kLanes);
        auto& sum = sums[i % kSplit][v];
        sum = i < kSplit ? Ring::times(value, weight) : Ring::times_plus(value, weight, sum);
      }
    }
    HMM_UNROLL for (size_t v = 0; v < kVectors; ++v) {
      vectors_[v] = Ring::plus(sums[0][v], sums[1][v]);
      if constexpr (kSplit == 4)
        vectors_[v] = Ring::plus(vectors_[v], Ring::plus(sums[2][v], sums[3][v]));
    }
  }

  typename L::Vector vectors_[kVectors];
};

template <class L>
using RunningRow =
    std::conditional_t<L::kFixed && L::kLanes >= 2, RowInRegisters<L>, RowInMemory<L>>;

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
