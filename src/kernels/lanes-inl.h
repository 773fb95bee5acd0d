// Rearranging the lanes of integer vectors, on every target. Sets of lanes are bits.
#if defined(HMM_KERNELS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_KERNELS_LANES_INL_H
#undef HMM_KERNELS_LANES_INL_H
#else
#define HMM_KERNELS_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes32 = hn::CappedTag<uint32_t, 16>;
using Vector32 = hn::Vec<Lanes32>;
inline constexpr size_t kLanes32 = hn::MaxLanes(Lanes32());
using Lanes64 = hn::CappedTag<uint64_t, 8>;
using Vector64 = hn::Vec<Lanes64>;
inline constexpr size_t kLanes64 = hn::MaxLanes(Lanes64());

template <class D>
HWY_INLINE hn::Mask<D> mask_of(D d, uint64_t bits) {
  return hn::LoadMaskBits(d, std::bit_cast<std::array<uint8_t, 8>>(bits).data());
}

template <class D>
HWY_INLINE uint64_t bits_of(D d, hn::Mask<D> mask) {
  // A number of just the size that is written, which then stays in a register.
  std::array<hwy::UnsignedFromSize<(hn::MaxLanes(D()) + 7) / 8>, 8> bits;  // NOLINT(*-member-init)
  hn::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(bits.data()));
  return bits[0];
}

// Of the first `count` lanes, or of all if there are fewer.
template <class D>
HWY_INLINE uint32_t bits_of(D d, hn::Mask<D> mask, size_t count) {
  const auto is_first = hn::Iota(d, 0) < hn::Set(d, static_cast<hn::TFromD<D>>(count));
  return static_cast<uint32_t>(bits_of(d, hn::And(mask, is_first)));
}

// Lane i of the result is values[indices[i]].
template <class D>
HWY_INLINE hn::Vec<D> look_up(D d, hn::Vec<D> values, hn::Vec<D> indices) {
  return hn::TableLookupLanes(values, hn::IndicesFromVec(d, indices));
}

// A vector whose lane i is of_lane(i), worked out by the compiler.
template <class D, class OfLane>
HWY_INLINE hn::Vec<D> constant_lanes(D d, OfLane /*of_lane*/) {
  static constexpr auto kValues = [] {
    std::array<hn::TFromD<D>, hn::MaxLanes(D())> values{};
    for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<hn::TFromD<D>>(OfLane()(i));
    return values;
  }();
  return hn::LoadU(d, kValues.data());
}

// Moves each lane up, and the last ones to the front.
template <size_t kBy, class D>
HWY_INLINE hn::Vec<D> rotate_up(D d, hn::Vec<D> values) {
  return look_up(d, values,
                 constant_lanes(d, [](size_t i) { return (i - kBy) % hn::MaxLanes(D()); }));
}

// Moves a series of vectors one lane later.
template <class D>
class Delay {
 public:
  HWY_INLINE explicit Delay(hn::TFromD<D> first) : held_(hn::Set(D(), first)) {}

  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> values) {
    const hn::Vec<D> rotated = rotate_up<1>(D(), values);
    const hn::Vec<D> delayed = hn::IfThenElse(mask_of(D(), 1), held_, rotated);
    held_ = rotated;
    return delayed;
  }

 private:
  hn::Vec<D> held_;
};

// Each lane plus all before it.
template <size_t kDone = 1>
HWY_INLINE Vector32 running_sums(Vector32 values) {
  if constexpr (kDone == kLanes32) {
    return values;
  } else {
    const Lanes32 d;
    const auto has_earlier = mask_of(d, ~uint64_t{0} << kDone);
    return running_sums<2 * kDone>(values +
                                   hn::IfThenElseZero(has_earlier, rotate_up<kDone>(d, values)));
  }
}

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

// Moves the chosen lanes, of 32 bits, to the front. Without AVX-512, Highway's own Compress looks
// up a table which g++ copies to the stack on every call.
template <class D>
HWY_INLINE hn::Vec<D> compress(D d, hn::Vec<D> values, uint32_t chosen) {
#if HWY_TARGET <= HWY_AVX3
  return hn::Compress(values, mask_of(d, chosen));
#else
  constexpr size_t kLanes = hn::MaxLanes(D());
  static constexpr auto kOrders = [] {
    std::array<std::array<uint8_t, kLanes>, size_t{1} << kLanes> orders{};
    for (size_t bits = 0; bits < orders.size(); ++bits) {
      for (uint8_t lane = 0, count = 0; lane < kLanes; ++lane) {
        if (((bits >> lane) & 1) != 0) orders[bits][count++] = lane;
      }
    }
    return orders;
  }();
  const auto order = hn::LoadU(hn::Rebind<uint8_t, D>(), kOrders[chosen].data());
  return look_up(d, values, hn::PromoteTo(d, order));
#endif
}

HWY_INLINE size_t count_chosen(uint32_t chosen) {
  return kLanes32 == 1 ? chosen : hwy::PopCount(chosen);
}

// Stores the chosen lanes, and returns their number. `out` has room for all lanes.
template <class D>
HWY_INLINE size_t store_chosen(D d, hn::Vec<D> values, uint32_t chosen, uint32_t* out) {
  hn::StoreU(compress(d, values, chosen), d, out);
  return count_chosen(chosen);
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
