#include "text/segmenter/token_writer.h"

#include <array>
#include <bit>

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/segmenter/token_writer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

static_assert(sizeof(hmm_token) == 24 && offsetof(hmm_token, position) == 8 &&
              offsetof(hmm_token, span) == 18 && std::endian::native == std::endian::little);

struct TokenList {
  TokenList(const Block& block, TokenRoom room)
      : steps(block.steps),
        starts(room.parts),
        ends(starts + room.capacity),
        infos(ends + room.capacity) {}

  // Each stores the token in any case, and keeps it if `keep` is 1: a branch would be
  // unpredictable.
  HWY_INLINE void add_word(size_t first, size_t end, uint32_t keep = 1, uint32_t info = 0) {
    starts[count] = steps[first].place();
    ends[count] = steps[end].place();
    infos[count] = info;
    count += keep;
  }

  HWY_INLINE void add_if_unit(size_t step, uint32_t keep = 1) {
    add_word(step, step + 1, is_unit(step) & keep, steps[step].info.bits);
  }

  [[nodiscard]] uint32_t is_unit(size_t step) const {
    return static_cast<uint32_t>(steps[step].info.has(CharInfo::kUnit));
  }

  const Step* steps;
  uint64_t* starts;  // places
  uint64_t* ends;
  uint64_t* infos;  // of a token's only step; 0 if it has several
  size_t count = 0;
};

// Makes the structs, a vector at a time.
class TokenMaker {
 public:
  TokenMaker(uint32_t position, const TokenRoom& room)
      : position_(position),
        tokens_(room.tokens),
        changed_(room.parts + (kPartsPerToken - 1) * room.capacity) {}

  // The first `count` lanes are tokens, given as in a TokenList.
  HWY_INLINE void add(Vector64 start, Vector64 end, Vector64 info, size_t count) {
    static_assert(HMM_TOKEN_WORD == 0 && HMM_TOKEN_PUNCTUATION == 4 && HMM_TOKEN_INVALID < 8);
    constexpr uint64_t kNoTag = uint64_t{static_cast<uint16_t>(HMM_NO_TAG)} << 32;
    const Lanes64 d;
    const Vector64 units_mask = hn::Set(d, kUnitTallyMask);
    const Vector64 inside = hn::ShiftRight<32>(end - start);
    const Vector64 span = inside & units_mask;
    // Several steps are a word, or punctuation if they hold no unit.
    const Vector64 kind =
        (hn::ShiftRight<CharInfo::kKindShift>(info) & hn::Set(d, 7)) |
        hn::IfThenElseZero(span == hn::Zero(d), hn::Set(d, HMM_TOKEN_PUNCTUATION));
    hn::StoreInterleaved3((start & hn::Set(d, UINT32_MAX)) | hn::ShiftLeft<32>(end),
                          (hn::ShiftRight<32>(start) & units_mask) + hn::Set(d, position_),
                          hn::ShiftLeft<16>(span) | hn::Set(d, kNoTag) | hn::ShiftLeft<48>(kind), d,
                          reinterpret_cast<uint64_t*>(tokens_ + count_));
    changed_count_ += store_chosen(hn::Iota(d, 0) + hn::Set(d, count_),
                                   bits_of(inside != span, count), changed_ + changed_count_);
    count_ += count;
  }

  [[nodiscard]] WrittenTokens written() const { return {count_, {changed_, changed_count_}}; }

 private:
  uint32_t position_;
  hmm_token* tokens_;
  uint64_t* changed_;
  size_t count_ = 0;
  size_t changed_count_ = 0;
};

HWY_INLINE const uint64_t* numbers_of(const Step* steps) {
  return reinterpret_cast<const uint64_t*>(steps);
}

// Each word starts where the one before it ends.
HWY_INLINE void write_words(const Block& block, TokenMaker& out) {
  const Lanes64 d;
  const Step* const steps = block.steps;
  const uint64_t* const words = block.cuts.words();
  size_t first = 0;
  for (size_t step = 0, count = block.count; step < count; step += kLanes64) {
    const auto ends =
        static_cast<uint32_t>(words[step / 64] >> (step % 64)) & ((1U << kLanes64) - 1);
    const uint32_t starts = ends << 1 | static_cast<uint32_t>(first == step);
    // A step's info lies just before the next step's place.
    const auto [infos, places] = load_unzipped(numbers_of(steps + step) + 1);
    const Vector64 end = compress(places, ends);
    const Vector64 start =
        hn::IfThenElse(hn::FirstN(d, 1), hn::Set(d, steps[first].place()), rotate_up(end));
    out.add(start, end, compress(hn::IfThenElseZero(mask_of(starts), infos), ends),
            count_chosen(ends));
    first = ends != 0 ? step + static_cast<size_t>(std::bit_width(ends)) : first;
  }
}

HWY_INLINE void write_units(const Block& block, TokenMaker& out) {
  for (size_t step = 0, count = block.count; step < count; step += kLanes64) {
    const auto [starts, infos] = load_unzipped(numbers_of(block.steps + step));
    const Vector64 ends = load_unzipped(numbers_of(block.steps + step + 1)).even;
    const uint32_t units =
        bits_of(hn::TestBit(infos, hn::Set(Lanes64(), CharInfo::kUnit)), count - step);
    out.add(compress(starts, units), compress(ends, units), compress(infos, units),
            count_chosen(units));
  }
}

HWY_INLINE void list_long_words(size_t step, WordLengths lengths, TokenList& list) {
  for (WordLengths longer = lengths >> 2; longer != 0; longer &= longer - 1) {
    const size_t end = step + 3 + static_cast<unsigned>(std::countr_zero(longer));
    list.add_word(step, end, list.is_unit(step) & list.is_unit(end - 1));
  }
}

HWY_INLINE void list_index_step(size_t step, WordLengths lengths, uint32_t keep_unit,
                                TokenList& list) {
  list.add_if_unit(step, keep_unit);
  list.add_word(step, step + 2, (lengths >> 1) & list.is_unit(step) & list.is_unit(step + 1));
  list_long_words(step, lengths, list);
}

// Each step has two lanes: for its unit, and for a word of two steps. A vector is cut short after a
// step that starts a longer word.
HWY_INLINE void list_index(const Block& block, TokenList& list) {
  const WordLengths* const all_lengths = block.lengths;
  for (size_t step = 0, count = block.count; step < count;) {
#if HWY_TARGET == HWY_SCALAR
    list_index_step(step, all_lengths[step], 1, list);
    ++step;
#else
    const Lanes64 d;
    const hn::Rebind<uint32_t, Lanes64> narrow;
    const Vector64 lengths =
        hn::TableLookupLanes(hn::PromoteTo(d, hn::LoadU(narrow, all_lengths + step)),
                             hn::IndicesFromVec(d, hn::ShiftRight<1>(hn::Iota(d, 0))));
    const Vector64 own = hn::LoadU(d, numbers_of(list.steps + step));
    const Vector64 second = hn::LoadU(d, numbers_of(list.steps + step + 1));
    const Vector64 third = hn::LoadU(d, numbers_of(list.steps + step + 2));
    static_assert(CharInfo::kUnit == 2U << 15);
    const Vector64 wanted = hn::InterleaveUpper(d, own, own & second & hn::ShiftLeft<15>(lengths));
    uint32_t chosen = bits_of(hn::TestBit(wanted, hn::Set(d, CharInfo::kUnit)), 2 * (count - step));
    const uint32_t longer = bits_of(hn::ShiftRight<2>(lengths) != hn::Zero(d), 2 * (count - step));
    chosen &= ((longer & (0 - longer)) << 2) - 1;
    store_chosen(hn::DupEven(own), chosen, list.starts + list.count);
    store_chosen(hn::InterleaveLower(d, second, third), chosen, list.ends + list.count);
    list.count +=
        store_chosen(hn::InterleaveUpper(d, own, hn::Zero(d)), chosen, list.infos + list.count);
    if (longer == 0) {
      step += kLanes64 / 2;
    } else {
      step += static_cast<size_t>(std::countr_zero(longer)) / 2;
      list_long_words(step, all_lengths[step], list);
      ++step;
    }
#endif
  }
}

HWY_INLINE void list_index_without_characters(const Block& block, TokenList& list) {
  for (size_t step = 0; step < block.count;) {
    const size_t word_end = block.cuts.after(step);
    size_t first = step;
    size_t end = word_end;
    block.trim(first, end);
    const bool is_indexed = end - first >= 2 && end - first <= kMaxIndexedSteps;
    for (; step < word_end; ++step) {
      const bool keep_unit = !is_indexed || !block.steps[step].info.has(CharInfo::kHan);
      list_index_step(step, block.lengths[step], static_cast<uint32_t>(keep_unit), list);
    }
  }
}

HWY_INLINE void list_query(const Block& block, bool has_pairs, TokenList& list) {
  for (size_t next = 0; next < block.count;) {
    size_t first = next;
    size_t end = next = block.cuts.after(first);
    const uint32_t is_single = static_cast<uint32_t>(end - first == 1);
    const uint32_t is_word = list.is_unit(first) & list.is_unit(end - 1) &
                             static_cast<uint32_t>(block.is_indexed(first, end));
    if ((is_single | is_word) != 0) [[likely]] {
      list.add_word(first, end, list.is_unit(first), list.steps[first].info.bits & (0 - is_single));
      continue;
    }
    block.trim(first, end);
    if (end - first >= 2 && block.is_indexed(first, end)) {
      list.add_word(first, end);
    } else {
      for (size_t step = first; step < end; ++step) {
        if (has_pairs && step + 1 < end && block.starts_han_pair(step)) {
          list.add_word(step, step + 2);
        } else {
          list.add_if_unit(step);
        }
      }
    }
  }
}

HWY_INLINE void write_listed(const Block& block, bool is_query, uint32_t flags,
                             const TokenRoom& room, TokenMaker& out) {
  TokenList list(block, room);
  if (is_query) {
    list_query(block, (flags & HMM_TEXT_PAIRS) != 0, list);
  } else if ((flags & HMM_TEXT_OMIT_CHARACTERS) != 0) {
    list_index_without_characters(block, list);
  } else {
    list_index(block, list);
  }
  const Lanes64 d;
  for (size_t i = 0; i < list.count; i += kLanes64) {
    out.add(hn::LoadU(d, list.starts + i), hn::LoadU(d, list.ends + i),
            hn::LoadU(d, list.infos + i), std::min(list.count - i, kLanes64));
  }
}

WrittenTokens write(const Block& block, hmm_mode mode, uint32_t flags, uint32_t position,
                    const TokenRoom& room) {
  TokenMaker out(position, room);
  if (mode == HMM_MODE_WORDS) {
    write_words(block, out);
  } else if (mode == HMM_MODE_UNITS) {
    write_units(block, out);
  } else {
    write_listed(block, mode == HMM_MODE_QUERY, flags, room, out);
  }
  return out.written();
}

// Most words of the path are in the index already, so only the others are visited.
void index_path(Block& block) {
  const hn::CappedTag<WordLengths, 16> d;
  const uint64_t* const words = block.cuts.words();
  for (size_t word = 0; word < Cuts::words_for(block.count); ++word) {
    const size_t first_step = word * 64;
    const size_t size = std::min<size_t>(block.count - first_step, 64);
    const uint64_t ends = words[word];
    uint64_t indexed_pairs = 0;
    for (size_t i = 0; i < size; i += hn::MaxLanes(d)) {
      std::array<uint8_t, 8> bits{};
      hn::StoreMaskBits(d, hn::TestBit(hn::LoadU(d, block.lengths + first_step + i), hn::Set(d, 2)),
                        bits.data());
      indexed_pairs |= std::bit_cast<uint64_t>(bits) << i;
    }
    const uint64_t starts = (ends << 1 | static_cast<uint64_t>(block.cuts.at(first_step))) &
                            (~uint64_t{0} >> ((64 - size) % 64));
    for (uint64_t rest = starts & ~ends & ~(ends >> 1 & indexed_pairs); rest != 0;
         rest &= rest - 1) {
      size_t first = first_step + static_cast<size_t>(std::countr_zero(rest));
      size_t end = block.cuts.after(first);
      block.trim(first, end);
      block.index_word(first, end);
    }
  }
}

}  // namespace
}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(write);
HWY_EXPORT(index_path);

void index_best_path(Block& block) { HWY_DYNAMIC_DISPATCH(index_path)(block); }

void index_han_pairs(const Block& block) {
  for (size_t step = 0, count = block.count; step < count; ++step) {
    block.lengths[step] |= static_cast<WordLengths>(block.starts_han_pair(step)) << 1;
  }
}

WrittenTokens write_tokens(const Block& block, hmm_mode mode, uint32_t flags, uint32_t position,
                           const TokenRoom& room) {
  return HWY_DYNAMIC_DISPATCH(write)(block, mode, flags, position, room);
}

}  // namespace hmm
#endif
