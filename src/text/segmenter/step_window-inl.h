// Reads up to sixteen steps at once, with no branch on what they are. It needs a processor that
// can compress bytes.
#if defined(HMM_TEXT_SEGMENTER_STEP_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_TEXT_SEGMENTER_STEP_WINDOW_INL_H
#undef HMM_TEXT_SEGMENTER_STEP_WINDOW_INL_H
#else
#define HMM_TEXT_SEGMENTER_STEP_WINDOW_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "kernels/lanes-inl.h"
#include "text/segmenter/step_reader.h"
#include "text/segmenter/steps.h"

#if HWY_TARGET == HWY_AVX3_DL
HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

// The next 64 bytes of a text, with zeros past its end. Sets of code units are bits.
template <class Unit>
class StepWindow {
 public:
  static constexpr size_t kSize = 64 / sizeof(Unit);

  HWY_INLINE StepWindow(const Unit* text, size_t size) {
    const UnitLanes d;
    const uint64_t inside = _bzhi_u64(kAll, std::min<size_t>(size, 255));
    units_ = hn::MaskedLoad(mask_of(d, inside), d, reinterpret_cast<const T*>(text));
    const uint64_t digits = between(units_, '0', 10);
    const uint64_t letters = between(units_ | hn::Set(d, 0x20), 'a', 26);
    const uint64_t runs = digits | letters;
    const uint64_t trails = sizeof(Unit) == 1 ? between(units_, 0x80, 0x40) : 0;
    joined_ = runs & runs << 1;
    starts_ = ~(joined_ | trails);

    const uint64_t stops = doubtful(digits) | malformed(trails);
    const uint64_t ends = starts_ & inside << 1 & kAll;
    ends_ = _pdep_u64((1U << kLanes32) - 1, ends & (stops ^ (stops - 1)));

    // A carry takes a letter's bit to the end of its run.
    const auto flag_if = [&](uint64_t some, T flag) HWY_ATTR {
      return hn::IfThenElseZero(mask_of(d, (runs + some) & ~runs), hn::Set(d, flag));
    };
    marks_ = first_of(hn::Iota(d, 0) | flag_if(letters, kHasLetter) |
                          flag_if(between(units_, 'A', 26), kHasCapital),
                      ends);
  }

  [[nodiscard]] HWY_INLINE size_t steps() const { return hwy::PopCount(ends_); }

  HWY_INLINE void keep_first(size_t steps) { ends_ = _pdep_u64((1U << steps) - 1, ends_); }

  // In code units.
  [[nodiscard]] HWY_INLINE size_t size() const { return 63 ^ __builtin_clzll(ends_ | 1); }

  // The code units that go on with a run.
  [[nodiscard]] HWY_INLINE size_t joined() const {
    return hwy::PopCount(_bzhi_u64(joined_, size()));
  }

  [[nodiscard]] HWY_INLINE Vector32 ends() const { return marks_ & hn::Set(Lanes32(), 63); }

  // Each step's CharInfo, as though no character could extend it. `others` gets the steps that are
  // neither ASCII nor one character with the usual size of Han.
  HWY_INLINE Vector32 infos(const CharInfo* basic_plane, uint32_t& others) const {
    const Lanes32 d;
    const Vector32 first = first_of(units_, starts_);
    const auto is_ascii = first < hn::Set(d, 0x80);
    const Vector32 code = sizeof(Unit) == 1 ? hn::IfThenElse(is_ascii, first, wide(first)) : first;
    const Vector32 looked_up = hn::GatherIndex(d, numbers_of(basic_plane),
                                               hn::BitCast(hn::RebindToSigned<Lanes32>(), code));
    const auto is_plain =
        hn::Or(is_ascii, hn::TestBit(looked_up, hn::Set(d, CharInfo::kWideSingle)));
    others =
        _bzhi_u32(~static_cast<uint32_t>(bits_of(d, is_plain)), static_cast<uint32_t>(steps()));

    const auto has_four = ends() - Delay<Lanes32>(0)(ends()) == hn::Set(d, 4);
    const Vector32 number = hn::IfThenElse(has_four, hn::Set(d, run_info(false, true).bits),
                                           hn::Set(d, run_info(false, false).bits));
    static_assert(uint32_t{kHasCapital} << 24 == CharInfo::kFolds);
    const Vector32 letters = hn::Set(d, run_info(true, false).bits) |
                             (hn::ShiftLeft<24>(marks_) & hn::Set(d, CharInfo::kFolds));
    const auto has_letter = hn::TestBit(marks_, hn::Set(d, kHasLetter));
    const auto is_run = hn::Or(has_letter, first - hn::Set(d, '0') < hn::Set(d, 10));
    return hn::IfThenElse(is_run, hn::IfThenElse(has_letter, letters, number), looked_up);
  }

 private:
  using T = hwy::UnsignedFromSize<sizeof(Unit)>;
  using UnitLanes = hn::FixedTag<T, kSize>;
  using Units = hn::Vec<UnitLanes>;

  static constexpr uint64_t kAll = ~uint64_t{0} >> (64 - kSize);
  static constexpr T kHasLetter = 64;
  static constexpr T kHasCapital = 128;

  static HWY_INLINE uint64_t between(Units units, T first, T count) {
    const UnitLanes d;
    return bits_of(
        d, count == 1 ? units == hn::Set(d, first) : units - hn::Set(d, first) < hn::Set(d, count));
  }

  // The first sixteen of the chosen lanes.
  static HWY_INLINE Vector32 first_of(Units units, uint64_t chosen) {
    const auto half = hn::LowerHalf(hn::Compress(units, mask_of(UnitLanes(), chosen)));
    if constexpr (sizeof(Unit) == 1) {
      return hn::PromoteTo(Lanes32(), hn::LowerHalf(half));
    } else {
      return hn::PromoteTo(Lanes32(), half);
    }
  }

  // What read_step must decide: controls, a blank before another, and a number that may go on.
  [[nodiscard]] HWY_INLINE uint64_t doubtful(uint64_t digits) const {
    const uint64_t controls = between(units_, 0, ' ') | between(units_, 0x7F, 1);
    const uint64_t spaces = between(units_, ' ', 1);
    const uint64_t points = between(units_ | hn::Set(UnitLanes(), 2), '.', 1);  // or commas
    return (controls & ~between(units_, '\n', 1)) | (spaces & (spaces | controls) >> 1) |
           (digits & points >> 1);
  }

  // The bytes that are neither ASCII nor part of a character of three.
  [[nodiscard]] HWY_INLINE uint64_t malformed(uint64_t trails) const {
    if constexpr (sizeof(Unit) == 2) return 0;
    const uint64_t leads = between(units_, 0xE0, 16) & trails >> 1 & trails >> 2;
    return ~(between(units_, 0, 0x80) | leads * 7);
  }

  // The characters of three bytes that begin with these.
  [[nodiscard]] HWY_INLINE Vector32 wide(Vector32 first) const {
    const Units low_bits = units_ & hn::Set(UnitLanes(), 0x3F);
    return (hn::ShiftLeft<12>(first) & hn::Set(Lanes32(), 0xF000)) |
           hn::ShiftLeft<6>(first_of(low_bits, starts_ << 1)) | first_of(low_bits, starts_ << 2);
  }

  Units units_;
  Vector32 marks_;  // for each step: where it ends, kHasLetter and kHasCapital
  uint64_t starts_ = 0;
  uint64_t ends_ = 0;  // of the steps that it holds
  uint64_t joined_ = 0;
};

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
