// Tokens that may overlap, listed by their steps and then looked up a vector at a time.
#if defined(HMM_TEXT_SEGMENTER_TOKEN_LIST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HMM_TEXT_SEGMENTER_TOKEN_LIST_INL_H
#undef HMM_TEXT_SEGMENTER_TOKEN_LIST_INL_H
#else
#define HMM_TEXT_SEGMENTER_TOKEN_LIST_INL_H
#endif

#include <hwy/highway.h>

#include "kernels/lanes-inl.h"
#include "text/segmenter/block.h"
#include "text/segmenter/token_maker-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {

// A token is its first step + 2^16 * its end step. Starts never go back.
class TokenList {
 public:
  HWY_INLINE TokenList(const Block& block, uint32_t* room) : steps_(block.steps), tokens_(room) {}

  // It stores the token in any case, and keeps it if `keep` is 1: a branch would be unpredictable.
  HWY_INLINE void add(size_t first, size_t end, uint32_t keep = 1) {
    tokens_[count_] = static_cast<uint32_t>(first | end << 16);
    count_ += keep;
  }

  // `shapes` are tokens that count their steps from `step`.
  HWY_INLINE void add_lanes(size_t step, Vector32 shapes, uint32_t chosen) {
    const Lanes32 d;
    const Vector32 moved = shapes + hn::Set(d, static_cast<uint32_t>(step * 0x10001));
    count_ += store_chosen(d, moved, chosen, tokens_ + count_);
  }

  [[nodiscard]] HWY_INLINE uint32_t is_unit(size_t step) const {
    return static_cast<uint32_t>(steps_.infos[step].has(CharInfo::kUnit));
  }

  HWY_INLINE void write(TokenMaker& out) const {
    const Lanes32 d;
    for (size_t i = 0; i < count_; i += kLanes32) {
      const size_t count = count_ - i;
      const uint32_t base = tokens_[i] & 0xFFFF;
      const Vector32 tokens =
          hn::IfThenElse(hn::Iota(d, 0) < hn::Set(d, static_cast<uint32_t>(count)),
                         hn::LoadU(d, tokens_ + i), hn::Set(d, tokens_[i]));
      const Vector32 first = (tokens & hn::Set(d, 0xFFFF)) - hn::Set(d, base);
      const Vector32 end = hn::ShiftRight<16>(tokens) - hn::Set(d, base);
      const bool is_near = kLanes32 > 1 && hn::AllTrue(d, end < hn::Set(d, 2 * kLanes32));
      const auto at = [&](const uint32_t* values, Vector32 places) HWY_ATTR {
        return is_near ? near_values(values + base, places)
                       : hn::GatherIndex(d, values + base,
                                         hn::BitCast(hn::RebindToSigned<Lanes32>(), places));
      };
      const auto is_one_step = end - first == hn::Set(d, 1);
      out.add({at(steps_.offsets, first), at(steps_.offsets, end), at(steps_.tallies, first),
               at(steps_.tallies, end),
               hn::IfThenElseZero(is_one_step, at(numbers_of(steps_.infos), first))},
              count);
    }
  }

 private:
  // A gather from the first two vectors of `values`.
  static HWY_INLINE Vector32 near_values(const uint32_t* values, Vector32 places) {
    const Lanes32 d;
    const Vector32 lanes = places & hn::Set(d, kLanes32 - 1);
    return hn::IfThenElse(lanes == places, look_up(d, hn::LoadU(d, values), lanes),
                          look_up(d, hn::LoadU(d, values + kLanes32), lanes));
  }

  Steps steps_;
  uint32_t* tokens_;
  size_t count_ = 0;
};

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
