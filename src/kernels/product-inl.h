// Rows times a matrix, over probabilities or over best scores, blocked for the registers.
#if defined(HMM_KERNELS_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_KERNELS_PRODUCT_INL_H
#undef HMM_KERNELS_PRODUCT_INL_H
#else
#define HMM_KERNELS_PRODUCT_INL_H
#endif

#include <algorithm>
#include <array>
#include <cstddef>

#include "kernels/dense.h"
#include "kernels/layout-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

struct SumProduct {
  template <class V>
  static HWY_INLINE V times(V a, V b) {
    return hn::Mul(a, b);
  }
  template <class V>
  static HWY_INLINE V plus(V a, V b) {
    return hn::Add(a, b);
  }
  template <class V>
  static HWY_INLINE V times_plus(V a, V b, V sum) {
    return hn::MulAdd(a, b, sum);
  }
};

struct MaxPlus {
  template <class V>
  static HWY_INLINE V times(V a, V b) {
    return hn::Add(a, b);
  }
  template <class V>
  static HWY_INLINE V plus(V a, V b) {
    return hn::Max(a, b);
  }
  template <class V>
  static HWY_INLINE V times_plus(V a, V b, V sum) {
    return hn::Max(hn::Add(a, b), sum);
  }
};

// out[r][j] = sum over i < depth of in[r][i * in_step] * matrix[i * pitch + j], for j < width.
// The depth is a multiple of 4.
template <size_t kRows>
struct Product {
  const double* matrix;
  size_t pitch;
  size_t width;
  size_t depth;
  std::array<const double*, kRows> in;
  std::array<double*, kRows> out;
  size_t in_step = 1;
};

// Adds row `i` of the matrix into the sums, or starts them from it.
template <class Ring, bool kStart, class L, size_t kRows, size_t kWidth>
HWY_INLINE void add_matrix_row(L /*layout*/, const Product<kRows>& job, size_t i, size_t column,
                               typename L::Vector (&sums)[kRows][kWidth]) {
  const double* weights = job.matrix + i * job.pitch + column;
  HMM_UNROLL for (size_t r = 0; r < kRows; ++r) {
    const auto value = hn::Set(L::kTag, job.in[r][i * job.in_step]);
    HMM_UNROLL for (size_t v = 0; v < kWidth; ++v) {
      const auto weight = hn::Load(L::kTag, weights + v * L::kLanes);
      if constexpr (kStart) {
        sums[r][v] = Ring::times(value, weight);
      } else {
        sums[r][v] = Ring::times_plus(value, weight, sums[r][v]);
      }
    }
  }
}

// kWidth vectors of each row. A narrow panel splits its sums, to keep eight operations in flight.
template <class Ring, bool kAccumulate, size_t kWidth, class L, size_t kRows>
HWY_INLINE void multiply_panel(L layout, const Product<kRows>& job, size_t column) {
  constexpr size_t kSplit = std::clamp<size_t>(8 / (kRows * kWidth), 1, 4);
  typename L::Vector sums[kSplit][kRows][kWidth];
  HMM_UNROLL for (size_t k = 0; k < kSplit; ++k) {
    add_matrix_row<Ring, true>(layout, job, k, column, sums[k]);
  }
  for (size_t i = kSplit; i < job.depth; i += kSplit) {
    HMM_UNROLL for (size_t k = 0; k < kSplit; ++k) {
      add_matrix_row<Ring, false>(layout, job, i + k, column, sums[k]);
    }
  }
  HMM_UNROLL for (size_t r = 0; r < kRows; ++r) {
    HMM_UNROLL for (size_t v = 0; v < kWidth; ++v) {
      double* out = job.out[r] + column + v * L::kLanes;
      auto sum = sums[0][r][v];
      if constexpr (kSplit >= 2) sum = Ring::plus(sum, sums[1][r][v]);
      if constexpr (kSplit == 4) sum = Ring::plus(sum, Ring::plus(sums[2][r][v], sums[3][r][v]));
      if constexpr (kAccumulate) sum = Ring::plus(sum, hn::Load(L::kTag, out));
      hn::Store(sum, L::kTag, out);
    }
  }
}

template <class Ring, bool kAccumulate, size_t kWidth, class L, size_t kRows>
HWY_INLINE void multiply_panels(L layout, const Product<kRows>& job, size_t column) {
  for (; column + kWidth * L::kLanes <= job.width; column += kWidth * L::kLanes) {
    multiply_panel<Ring, kAccumulate, kWidth>(layout, job, column);
  }
  if constexpr (kWidth > 1) multiply_panels<Ring, kAccumulate, kWidth / 2>(layout, job, column);
}

template <class Ring, bool kAccumulate, class L, size_t kRows>
HWY_INLINE void multiply_all(L layout, const Product<kRows>& job) {
  constexpr size_t kSumRegisters = kRows > 1 && (L::kLanes == 8 || HWY_ARCH_ARM_A64) ? 16 : 8;
  constexpr size_t kWidth = std::min(kSumRegisters / kRows, PackedMatrix::kStripWidth / L::kLanes);
  multiply_panels<Ring, kAccumulate, kWidth>(layout, job, 0);
}

// out[r] = in[r] * matrix, for the values of a PackedMatrix.
template <class Ring, class L, size_t kRows>
HWY_INLINE void multiply_rows(L layout, const double* matrix, size_t depth,
                              const std::array<const double*, kRows>& in,
                              std::array<double*, kRows> out) {
  for (size_t first = 0; first < layout.stride(); first += PackedMatrix::kStripWidth) {
    const size_t width = std::min(PackedMatrix::kStripWidth, layout.stride() - first);
    const double* strip = matrix + first * layout.stride();
    multiply_all<Ring, false>(layout, Product<kRows>{strip, width, width, depth, in, out});
    HMM_UNROLL for (size_t r = 0; r < kRows; ++r) out[r] += width;
  }
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
