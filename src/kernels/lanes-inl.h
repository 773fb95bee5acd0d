// Rearranging vectors of 64-bit lanes, on every target.
#if defined(HMM_KERNELS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_KERNELS_LANES_INL_H
#undef HMM_KERNELS_LANES_INL_H
#else
#define HMM_KERNELS_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes64 = hn::CappedTag<uint64_t, 8>;
using Vector64 = hn::Vec<Lanes64>;
inline constexpr size_t kLanes64 = hn::MaxLanes(Lanes64());

struct Unzipped {
  Vector64 even, odd;
};

HWY_INLINE Unzipped unzip(Vector64 first, Vector64 second) {
#if HWY_TARGET == HWY_SCALAR
  return {first, second};
#else
  return {hn::ConcatEven(Lanes64(), second, first), hn::ConcatOdd(Lanes64(), second, first)};
#endif
}

HWY_INLINE Unzipped load_unzipped(const uint64_t* pairs) {
  return unzip(hn::LoadU(Lanes64(), pairs), hn::LoadU(Lanes64(), pairs + kLanes64));
}

// Moves each lane one up, and the last to the front.
HWY_INLINE Vector64 rotate_up(Vector64 values) {
  const Lanes64 d;
  const Vector64 before = hn::Iota(d, kLanes64 - 1) & hn::Set(d, kLanes64 - 1);
  return hn::TableLookupLanes(values, hn::IndicesFromVec(d, before));
}

HWY_INLINE hn::Mask<Lanes64> mask_of(uint32_t bits) {
  const std::array<uint8_t, 8> bytes{static_cast<uint8_t>(bits)};
  return hn::LoadMaskBits(Lanes64(), bytes.data());
}

// A bit for each true lane, of the first `count`.
HWY_INLINE uint32_t bits_of(hn::Mask<Lanes64> mask, size_t count) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(Lanes64(), mask, bytes.data());
  return bytes[0] & ((1U << HWY_MIN(count, kLanes64)) - 1);
}

HWY_INLINE size_t count_chosen(uint32_t bits) {
  return hwy::PopCount(bits & ((1U << kLanes64) - 1));
}

// Moves the lanes whose bits are set to the front. Highway's own Compress of 64-bit lanes looks up
// a table, which g++ copies to the stack on every call.
HWY_INLINE Vector64 compress(Vector64 values, uint32_t bits) {
#if HWY_TARGET <= HWY_AVX3
  const hn::Repartition<uint32_t, Lanes64> halves;
  const auto lane_bits = hn::Set(halves, 1) << hn::ShiftRight<1>(hn::Iota(halves, 0));
  const auto chosen = hn::TestBit(hn::Set(halves, bits), lane_bits);
  return hn::BitCast(Lanes64(), hn::Compress(hn::BitCast(halves, values), chosen));
#else
  static constexpr auto kOrders = [] {
    std::array<std::array<uint64_t, kLanes64>, size_t{1} << kLanes64> orders{};
    for (size_t chosen = 0; chosen < orders.size(); ++chosen) {
      for (size_t lane = 0, count = 0; lane < kLanes64; ++lane) {
        if (((chosen >> lane) & 1) != 0) orders[chosen][count++] = lane;
      }
    }
    return orders;
  }();
  const Vector64 order = hn::LoadU(Lanes64(), kOrders[bits % kOrders.size()].data());
  return hn::TableLookupLanes(values, hn::IndicesFromVec(Lanes64(), order));
#endif
}

// Stores the lanes whose bits are set, and returns their number. `out` has room for all lanes.
HWY_INLINE size_t store_chosen(Vector64 values, uint32_t bits, uint64_t* out) {
  hn::StoreU(compress(values, bits), Lanes64(), out);
  return count_chosen(bits);
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
