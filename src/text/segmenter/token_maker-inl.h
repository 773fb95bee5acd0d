// Makes hmm_token structs, a vector at a time.
#if defined(HMM_TEXT_SEGMENTER_TOKEN_MAKER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_TEXT_SEGMENTER_TOKEN_MAKER_INL_H
#undef HMM_TEXT_SEGMENTER_TOKEN_MAKER_INL_H
#else
#define HMM_TEXT_SEGMENTER_TOKEN_MAKER_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "kernels/lanes-inl.h"
#include "text/segmenter/token_writer.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

static_assert(sizeof(hmm_token) == 24 && offsetof(hmm_token, position) == 8 &&
              offsetof(hmm_token, span) == 18 && std::endian::native == std::endian::little);

// A token in each lane.
struct TokenLanes {
  Vector32 start, end;              // offsets
  Vector32 start_tally, end_tally;  // as in Steps
  Vector32 info;                    // of its only step; 0 if it has several
};

class TokenMaker {
 public:
  HWY_INLINE TokenMaker(uint32_t position, const TokenRoom& room)
      : position_(position),
        tokens_(room.tokens),
        changed_(room.parts + (kPartsPerToken - 1) * room.capacity) {}

  // Adds those of the first `count` lanes. If that is more than there are, more are to come.
  HWY_INLINE void add(const TokenLanes& lanes, size_t count) {
    static_assert(HMM_TOKEN_WORD == 0 && HMM_TOKEN_PUNCTUATION == 4 && HMM_TOKEN_INVALID < 8);
    const Lanes32 d;
    const Vector32 units_mask = hn::Set(d, kUnitTallyMask);
    const Vector32 inside = lanes.end_tally - lanes.start_tally;
    const Vector32 span = inside & units_mask;
    // Several steps are a word, or punctuation if they hold no unit.
    const Vector32 kind =
        (hn::ShiftRight<CharInfo::kKindShift - 16>(lanes.info) & hn::Set(d, 7 << 16)) |
        hn::IfThenElseZero(span == hn::Zero(d), hn::Set(d, HMM_TOKEN_PUNCTUATION << 16));
    store({lanes.start, lanes.end, (lanes.start_tally & units_mask) + hn::Set(d, position_),
           hn::Zero(d), hn::ShiftLeft<16>(span),
           kind | hn::Set(d, static_cast<uint16_t>(HMM_NO_TAG))});
    changed_count_ += store_chosen(d, hn::Iota(d, 0) + hn::Set(d, static_cast<uint32_t>(count_)),
                                   bits_of(d, inside != span, count), changed_ + changed_count_);
    count_ += std::min(count, kLanes32);
  }

  [[nodiscard]] WrittenTokens written() const { return {count_, {changed_, changed_count_}}; }

 private:
  // The struct's 32-bit words.
  using Fields = std::array<Vector32, sizeof(hmm_token) / 4>;

#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE void store(const Fields& fields) const {
    std::memcpy(tokens_ + count_, static_cast<const void*>(&fields), sizeof(hmm_token));
  }
#else
  // Half of the tokens are three vectors of 64-bit words. Three and the number of lanes have no
  // common factor, so one shuffle of each word's vector puts all of its lanes where they belong.
  template <size_t kHalf, size_t kWord>
  static HWY_INLINE Vector64 spread(const Fields& fields) {
    const Lanes32 d;
    const auto in_order = [&](Vector32 field) HWY_ATTR {
      // Interleaving keeps to 128-bit blocks, so each gets two tokens of each half.
      return look_up(d, field, constant_lanes(d, [](size_t i) {
                       const size_t place = i / 4 * 2 + i % 2;
                       size_t token = 0;
                       while ((3 * token + kWord) % kLanes64 != place) ++token;
                       return i % 4 / 2 * kLanes64 + token;
                     }));
    };
    const Vector32 low = in_order(fields[2 * kWord]);
    const Vector32 high = kWord == 1 ? hn::Zero(d) : in_order(fields[2 * kWord + 1]);
    return hn::BitCast(Lanes64(), kHalf == 0 ? hn::InterleaveLower(d, low, high)
                                             : hn::InterleaveUpper(d, low, high));
  }

  template <size_t kHalf>
  HWY_INLINE void store_half(const Fields& fields) const {
    const Lanes64 d;
    const std::array words{spread<kHalf, 0>(fields), spread<kHalf, 1>(fields),
                           spread<kHalf, 2>(fields)};
    auto* const out = reinterpret_cast<uint64_t*>(tokens_ + count_ + kHalf * kLanes64);
    HMM_UNROLL
    for (size_t first = 0; first < 3 * kLanes64; first += kLanes64) {
      constexpr uint64_t kEveryThird = 0x49249249;
      const auto holds = [&](size_t word)
                             HWY_ATTR { return mask_of(d, (kEveryThird << word) >> first); };
      hn::StoreU(hn::IfThenElse(holds(0), words[0], hn::IfThenElse(holds(1), words[1], words[2])),
                 d, out + first);
    }
  }

  HWY_INLINE void store(const Fields& fields) const {
    store_half<0>(fields);
    store_half<1>(fields);
  }
#endif

  uint32_t position_;
  hmm_token* tokens_;
  uint32_t* changed_;
  size_t count_ = 0;
  size_t changed_count_ = 0;
};

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
