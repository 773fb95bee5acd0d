#include "text/segmenter/scanner.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

// One more target than the other kernels have: AVX-512 that can compress bytes.
#define HWY_WANT_AVX3_DL
#include "kernels/simd.h"
#include "text/segmenter/step_reader.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/segmenter/scanner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "text/segmenter/step_window-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

enum AsciiClass : uint8_t { kNotInRun = 0, kInRun = 1, kIsLetter = 2, kIsCapital = 4 };

constexpr std::array<uint8_t, 256> ascii_classes() {
  std::array<uint8_t, 256> table{};
  for (size_t c = '0'; c <= '9'; ++c) table[c] = kInRun;
  for (size_t c = 'a'; c <= 'z'; ++c) table[c] = kInRun | kIsLetter;
  for (size_t c = 'A'; c <= 'Z'; ++c) table[c] = kInRun | kIsLetter | kIsCapital;
  return table;
}
constexpr std::array<uint8_t, 256> kAsciiClasses = ascii_classes();

template <class Unit>
HWY_INLINE uint32_t value_of(Unit unit) {
  return static_cast<std::make_unsigned_t<Unit>>(unit);
}

// The code units of most Han characters.
template <class Unit>
constexpr size_t kWideSize = sizeof(Unit) == 1 ? 3 : 1;

// Whether a step of one character with the usual size of Han stands here, and if so its info.
HWY_INLINE bool read_wide(const CharInfo* basic_plane, const char* text, CharInfo& info) {
  uint16_t lead = 0;
  std::memcpy(&lead, text, sizeof lead);
  const uint32_t first_two = lead - 0x80E0U;
  const uint32_t third = value_of(text[2]) - 0x80U;
  if ((first_two & ~0x3F0FU) != 0 || third > 0x3F) return false;
  info = basic_plane[(((first_two * 0x4001) >> 2) & 0xFFC0) + third];
  return info.has(CharInfo::kWideSingle);
}

HWY_INLINE bool read_wide(const CharInfo* basic_plane, const char16_t* text, CharInfo& info) {
  info = basic_plane[*text];
  return info.has(CharInfo::kWideSingle);
}

// Reads Han, its punctuation and plain ASCII quickly, as though no other character could extend
// them. On meeting any other, it goes back one step and lets read_step read both.
template <class Unit, bool kUsesWindows>
class Scanner {
 public:
  HWY_INLINE Scanner(const ScanRequest& request, TextView<Unit> text, const Steps& steps)
      : chars_(*request.chars),
        text_(text),
        steps_(steps),
        tallied_(CharInfo::kUnit | request.term_flags),
        offset_(request.offset),
        limit_(static_cast<ptrdiff_t>(request.max_code_points)) {}

  HWY_INLINE Scan scan() {
    const ptrdiff_t allowed = limit_;
    steps_.offsets[0] = static_cast<uint32_t>(offset_);
    steps_.tallies[0] = 0;
    while (room() > 0) {
      read_many();
      if (offset_ == text_.size() || room() == 0) break;
      if (!read_ascii()) [[unlikely]] {
        const size_t at = offset_;
        check_last_step();
        if (offset_ == at) read_any();
      }
    }
    if (offset_ != text_.size()) check_last_step();
    steps_.end_at(count_);
    return {count_, static_cast<size_t>(allowed - room())};
  }

 private:
  [[nodiscard]] ptrdiff_t room() const { return limit_ - static_cast<ptrdiff_t>(count_); }
  [[nodiscard]] uint32_t unit_at(size_t at) const {
    return at < text_.size() ? value_of(text_[at]) : 0;
  }

  // Text is read once, and would push the model's tables out of the cache.
  HWY_INLINE void fetch_ahead() const {
    constexpr size_t kBytes = 256;
    const uintptr_t ahead = reinterpret_cast<uintptr_t>(text_.data() + offset_) + kBytes;
    __builtin_prefetch(reinterpret_cast<const void*>(ahead), 0, 0);  // NOLINT(*-int-to-ptr)
  }

  HWY_INLINE void add(CharInfo info, size_t size) {
    steps_.infos[count_++] = info;
    offset_ += size;
    tally_ += (info.bits & tallied_) >> 16;
    steps_.offsets[count_] = static_cast<uint32_t>(offset_);
    steps_.tallies[count_] = tally_;
  }

  HWY_INLINE void read_many() {
#if HWY_TARGET == HWY_AVX3_DL
    if constexpr (kUsesWindows) {
      Vector32 tally = hn::Set(Lanes32(), tally_);
      for (bool more = true; more && room() >= ptrdiff_t{StepWindow<Unit>::kSize};) {
        more = read_window(tally);
      }
      if (offset_ == text_.size()) return;
      tally_ = steps_.tallies[count_];
    }
#endif
    const size_t end =
        count_ + std::min((text_.size() - offset_) / kWideSize<Unit>, static_cast<size_t>(room()));
    const CharInfo* const basic_plane = chars_.basic_plane();
    CharInfo info{};
    while (count_ != end && read_wide(basic_plane, text_.data() + offset_, info)) {
      fetch_ahead();
      add(info, kWideSize<Unit>);
    }
  }

#if HWY_TARGET == HWY_AVX3_DL
  // Returns whether the next window may hold steps too.
  HWY_INLINE bool read_window(Vector32& tally) {
    const Lanes32 d;
    fetch_ahead();
    StepWindow<Unit> window(text_.data() + offset_, text_.size() - offset_);
    uint32_t others = 0;
    const Vector32 infos = window.infos(chars_.basic_plane(), others);
    hn::StoreU(infos, d, numbers_of(steps_.infos + count_));
    hn::StoreU(window.ends() + hn::Set(d, static_cast<uint32_t>(offset_)), d,
               steps_.offsets + count_ + 1);
    tally += running_sums(hn::ShiftRight<16>(infos & hn::Set(d, tallied_)));
    hn::StoreU(tally, d, steps_.tallies + count_ + 1);
    // A branch, so that the next window need not wait for this one's look-ups.
    if (others != 0) [[unlikely]] {
      window.keep_first(static_cast<size_t>(std::countr_zero(others)));
    }
    count_ += window.steps();
    offset_ += window.size();
    tally = look_up(d, tally, hn::Set(d, static_cast<uint32_t>(window.steps() - 1) % kLanes32));
    limit_ -= static_cast<ptrdiff_t>(window.joined());
    return offset_ != text_.size() && window.steps() != 0;
  }
#endif

  HWY_INLINE bool read_ascii() {
    const uint32_t first = unit_at(offset_);
    if (first >= 0x80) return false;
    if (kAsciiClasses[first] != kNotInRun) return read_ascii_run();
    const CharInfo info = chars_.basic_plane()[first];
    const uint32_t second = unit_at(offset_ + 1);
    const bool is_lone_space = first == ' ' && second > ' ' && second != 0x7F;
    if (info.role() != CharRole::kSingle && first != '\n' && !is_lone_space) return false;
    add(info, 1);
    return true;
  }

  HWY_INLINE bool read_ascii_run() {
    const size_t limit = std::min(text_.size(), offset_ + kMaxTokenLength);
    size_t end = offset_;
    uint32_t classes = 0;
    for (; end < limit; ++end) {
      const uint32_t of_unit = kAsciiClasses[std::min(value_of(text_[end]), 0xFFU)];
      if (of_unit == kNotInRun) break;
      classes |= of_unit;
    }
    const uint32_t after = unit_at(end);
    if (unit_at(end - 1) <= '9' && (after == '.' || after == ',')) return false;
    const size_t length = end - offset_;
    const uint32_t folds = (classes & kIsCapital) != 0 ? CharInfo::kFolds : 0;
    add({run_info((classes & kIsLetter) != 0, length == 4).bits | folds}, length);
    limit_ -= static_cast<ptrdiff_t>(length - 1);
    return true;
  }

  // Reads the last step again, if it was read quickly.
  HWY_INLINE void check_last_step() {
    if (count_ == checked_) return;
    const size_t start = steps_.offsets[--count_];
    if (unit_at(start) < 0x80) limit_ += static_cast<ptrdiff_t>(offset_ - start - 1);
    offset_ = start;
    tally_ = steps_.tallies[count_];
    read_any();
  }

  HWY_INLINE void read_any() {
    const AnyStep step = read_step(chars_, text_, offset_);
    add(step.info, step.size);
    limit_ -= step.code_points - 1;
    checked_ = count_;
  }

  const CharTable& chars_;
  TextView<Unit> text_;
  Steps steps_;
  uint32_t tallied_;
  uint32_t tally_ = 0;
  size_t offset_;
  size_t count_ = 0;
  size_t checked_ = 0;  // the steps before it need no second look
  ptrdiff_t limit_;     // the code points allowed, less those beyond the first of each step
};

template <class Unit, bool kUsesWindows>
HWY_NOINLINE Scan scan_with(const ScanRequest& request, TextView<Unit> text, const Steps& steps) {
  return Scanner<Unit, kUsesWindows>(request, text, steps).scan();
}

template <class Unit>
HWY_INLINE Scan scan(const ScanRequest& request, TextView<Unit> text, const Steps& steps) {
  // A window takes long to give its first step, so it must have enough of them.
  constexpr size_t kFewSteps = 11;
  if constexpr (HWY_TARGET == HWY_AVX3_DL) {
    if (text.size() > kFewSteps * kWideSize<Unit>)
      return scan_with<Unit, true>(request, text, steps);
  }
  return scan_with<Unit, false>(request, text, steps);
}

Scan scan_utf8(const ScanRequest& request, TextView<char> text, const Steps& steps) {
  return scan(request, text, steps);
}

Scan scan_utf16(const ScanRequest& request, TextView<char16_t> text, const Steps& steps) {
  return scan(request, text, steps);
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(scan_utf8);
HWY_EXPORT(scan_utf16);

Scan scan_steps(const ScanRequest& request, TextView<char> text, const Steps& steps) {
  return HWY_DYNAMIC_DISPATCH(scan_utf8)(request, text, steps);
}

Scan scan_steps(const ScanRequest& request, TextView<char16_t> text, const Steps& steps) {
  return HWY_DYNAMIC_DISPATCH(scan_utf16)(request, text, steps);
}

}  // namespace hmm
#endif
