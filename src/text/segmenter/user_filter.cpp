#include "text/segmenter/user_filter.h"

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/segmenter/user_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

template <class D>
HWY_INLINE hn::Vec<D> ids_from(D d, const CharInfo* steps) {
  return hn::LoadU(d, numbers_of(steps)) & hn::Set(d, 0xFFFF);
}

template <int kShift, class D>
HWY_INLINE hn::Vec<D> bit_by(D d, hn::Vec<D> hash) {
  return hn::Set(d, 1) << (hn::ShiftRight<kShift>(hash) & hn::Set(d, 31));
}

// For the entries that would start at each of some steps: their word, and their bits by length.
template <class D>
struct Probes {
  HWY_INLINE Probes(D d, const CharInfo* steps, int shift) {
    const auto multiplier = hn::Set(d, 0x9E3779B1);
    auto hash = (hn::ShiftLeft<16>(ids_from(d, steps)) | ids_from(d, steps + 1)) * multiplier;
    word = hn::ShiftRightSame(hash, shift);
    HMM_UNROLL
    for (size_t length = 2; length <= kFilteredSteps; ++length) {
      hash = (length == 2 ? hash : hash + ids_from(d, steps + length - 1)) * multiplier;
      bits[length - 2] = bit_by<27>(d, hash) | bit_by<22>(d, hash) | bit_by<17>(d, hash);
    }
  }

  hn::Vec<D> word;
  std::array<hn::Vec<D>, kFilteredSteps - 1> bits;
};

void add_entry(uint32_t* words, int shift, const CharInfo* steps, size_t count) {
  // Only the first lane counts, but Highway 1.0 shifts a lone lane by the bits above it too.
  const hn::CappedTag<uint32_t, 4> d;
  const Probes probes(d, steps, shift);
  words[hn::GetLane(probes.word)] |= hn::GetLane(probes.bits[std::min(count, kFilteredSteps) - 2]);
}

size_t find_entries(const uint32_t* words, int shift, const CharInfo* steps, size_t count,
                    uint32_t* found) {
  const Lanes32 d;
  size_t size = 0;
  for (size_t step = 0; step < count; step += hn::MaxLanes(d)) {
    const Probes probes(d, steps + step, shift);
    const auto word =
        hn::GatherIndex(d, words, hn::BitCast(hn::RebindToSigned<decltype(d)>(), probes.word));
    const auto at = hn::Iota(d, 0) + hn::Set(d, static_cast<uint32_t>(step));
    auto lengths = hn::Zero(d);
    HMM_UNROLL
    for (uint32_t length = 2; length <= kFilteredSteps; ++length) {
      const auto fits = at + hn::Set(d, length - 1) < hn::Set(d, static_cast<uint32_t>(count));
      const auto is_set = hn::AndNot(word, probes.bits[length - 2]) == hn::Zero(d);
      lengths |= hn::IfThenElseZero(hn::And(fits, is_set), hn::Set(d, 1U << length));
    }
    size += store_chosen(d, hn::ShiftLeft<8>(at) | lengths,
                         static_cast<uint32_t>(bits_of(d, lengths != hn::Zero(d))), found + size);
  }
  return size;
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(add_entry);
HWY_EXPORT(find_entries);

UserFilter::UserFilter(size_t entries)
    : words_(std::bit_ceil(std::max<size_t>(entries, 64))),
      shift_(32 - std::countr_zero(words_.size())) {}

void UserFilter::add(const CharInfo* steps, size_t count) {
  HWY_DYNAMIC_DISPATCH(add_entry)(words_.data(), shift_, steps, count);
}

size_t UserFilter::find(const CharInfo* steps, size_t count, uint32_t* found) const {
  return HWY_DYNAMIC_DISPATCH(find_entries)(words_.data(), shift_, steps, count, found);
}

}  // namespace hmm
#endif
