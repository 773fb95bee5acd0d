#include "text/segmenter/token_writer.h"

#include <bit>

#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/segmenter/token_writer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes-inl.h"
#include "text/segmenter/token_list-inl.h"
#include "text/segmenter/token_maker-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

// Each word starts where the one before it ends.
HWY_INLINE void write_words(const Block block, TokenMaker& out) {
  const Lanes32 d;
  const Steps& steps = block.steps;
  const uint64_t* const words = block.cuts.words();
  size_t first = 0;
  for (size_t step = 0; step < block.count; step += kLanes32) {
    const auto ends = static_cast<uint32_t>(words[step / 64] >> (step % 64)) % (1U << kLanes32);
    const auto starts = mask_of(d, ends << 1 | static_cast<uint32_t>(first == step));
    const Vector32 end = compress(d, hn::LoadU(d, steps.offsets + step + 1), ends);
    const Vector32 tally = compress(d, hn::LoadU(d, steps.tallies + step + 1), ends);
    const Vector32 infos = hn::IfThenElseZero(starts, hn::LoadU(d, numbers_of(steps.infos + step)));
    out.add({Delay<Lanes32>(steps.offsets[first])(end), end,
             Delay<Lanes32>(steps.tallies[first])(tally), tally, compress(d, infos, ends)},
            count_chosen(ends));
    first = ends != 0 ? step + static_cast<size_t>(std::bit_width(ends)) : first;
  }
}

HWY_INLINE void write_units(const Block block, TokenMaker& out) {
  const Lanes32 d;
  const Steps& steps = block.steps;
  for (size_t step = 0; step < block.count; step += kLanes32) {
    const Vector32 infos = hn::LoadU(d, numbers_of(steps.infos + step));
    const uint32_t units =
        bits_of(d, hn::TestBit(infos, hn::Set(d, CharInfo::kUnit)), block.count - step);
    const auto of_units = [&](const uint32_t* values)
                              HWY_ATTR { return compress(d, hn::LoadU(d, values + step), units); };
    out.add({of_units(steps.offsets), of_units(steps.offsets + 1), of_units(steps.tallies),
             of_units(steps.tallies + 1), compress(d, infos, units)},
            count_chosen(units));
  }
}

// The words of `lengths` that start and end with a unit.
HWY_INLINE void list_words(size_t step, WordLengths lengths, TokenList& list) {
  for (; lengths != 0; lengths &= lengths - 1) {
    const size_t end = step + 1 + static_cast<unsigned>(std::countr_zero(lengths));
    list.add(step, end, list.is_unit(step) & list.is_unit(end - 1));
  }
}

HWY_INLINE void list_index_step(size_t step, WordLengths lengths, uint32_t keep_unit,
                                TokenList& list) {
  list.add(step, step + 1, list.is_unit(step) & keep_unit);
  list.add(step, step + 2, (lengths >> 1) & list.is_unit(step) & list.is_unit(step + 1));
  list_words(step, lengths & ~WordLengths{3}, list);
}

// Each step has four lanes: for its unit, and for words of two to four steps. A vector is cut short
// after a step that starts a longer word.
HWY_INLINE void list_index(const Block block, TokenList& list) {
  for (size_t step = 0; step < block.count;) {
#if HWY_TARGET == HWY_SCALAR
    list_index_step(step, block.lengths[step], 1, list);
    ++step;
#else
    const Lanes32 d;
    const Vector32 firsts = constant_lanes(d, [](size_t i) { return i / 4; });
    const Vector32 lasts = constant_lanes(d, [](size_t i) { return i / 4 + i % 4; });
    const Vector32 length_bits = constant_lanes(d, [](size_t i) { return 1U << (i % 4); });
    const Vector32 lengths = look_up(d, hn::LoadU(d, block.lengths + step), firsts);
    const Vector32 infos = hn::LoadU(d, numbers_of(block.steps.infos + step));
    const auto is_held = hn::TestBit(lengths | hn::Set(d, 1), length_bits);
    const auto has_units = hn::TestBit(look_up(d, infos, firsts) & look_up(d, infos, lasts),
                                       hn::Set(d, CharInfo::kUnit));
    const size_t lanes = 4 * (block.count - step);
    const uint32_t chosen = bits_of(d, hn::And(is_held, has_units), lanes);
    const uint32_t longer = bits_of(d, hn::Set(d, 15) < lengths, lanes);
    const Vector32 shapes = firsts | hn::ShiftLeft<16>(lasts + hn::Set(d, 1));
    if (longer == 0) [[likely]] {
      list.add_lanes(step, shapes, chosen);
      step += kLanes32 / 4;
    } else {
      list.add_lanes(step, shapes, chosen & (((longer & (0 - longer)) << 4) - 1));
      step += static_cast<size_t>(std::countr_zero(longer)) / 4;
      list_words(step, block.lengths[step] & ~WordLengths{15}, list);
      ++step;
    }
#endif
  }
}

HWY_INLINE void list_index_without_characters(const Block block, TokenList& list) {
  for (size_t step = 0; step < block.count;) {
    const size_t word_end = block.cuts.after(step);
    size_t first = step;
    size_t end = word_end;
    block.trim(first, end);
    const bool is_indexed = end - first >= 2 && end - first <= kMaxIndexedSteps;
    for (; step < word_end; ++step) {
      const bool keep_unit = !is_indexed || !block.steps.infos[step].has(CharInfo::kHan);
      list_index_step(step, block.lengths[step], static_cast<uint32_t>(keep_unit), list);
    }
  }
}

HWY_INLINE void list_query(const Block block, bool has_pairs, TokenList& list) {
  for (size_t next = 0; next < block.count;) {
    size_t first = next;
    size_t end = next = block.cuts.after(first);
    const uint32_t is_single = static_cast<uint32_t>(end - first == 1);
    const uint32_t is_word = list.is_unit(first) & list.is_unit(end - 1) &
                             static_cast<uint32_t>(block.is_indexed(first, end));
    if ((is_single | is_word) != 0) [[likely]] {
      list.add(first, end, list.is_unit(first));
      continue;
    }
    block.trim(first, end);
    if (end - first >= 2 && block.is_indexed(first, end)) {
      list.add(first, end);
      continue;
    }
    for (size_t step = first; step < end; ++step) {
      if (has_pairs && step + 1 < end && block.starts_han_pair(step)) {
        list.add(step, step + 2);
      } else {
        list.add(step, step + 1, list.is_unit(step));
      }
    }
  }
}

// Apart, so that a short call in another mode need not save its registers.
HWY_NOINLINE WrittenTokens write_listed(const Block& block, bool is_query, uint32_t flags,
                                        uint32_t position, const TokenRoom& room) {
  TokenList list(block, room.parts);
  if (is_query) {
    list_query(block, (flags & HMM_TEXT_PAIRS) != 0, list);
  } else if ((flags & HMM_TEXT_OMIT_CHARACTERS) != 0) {
    list_index_without_characters(block, list);
  } else {
    list_index(block, list);
  }
  TokenMaker out(position, room);
  list.write(out);
  return out.written();
}

WrittenTokens write(const Block& block, hmm_mode mode, uint32_t flags, uint32_t position,
                    const TokenRoom& room) {
  if (mode == HMM_MODE_INDEX || mode == HMM_MODE_QUERY) {
    return write_listed(block, mode == HMM_MODE_QUERY, flags, position, room);
  }
  TokenMaker out(position, room);
  if (mode == HMM_MODE_WORDS) {
    write_words(block, out);
  } else {
    write_units(block, out);
  }
  return out.written();
}

// Most words of the path are in the index already, so only the others are visited.
void index_path(Block& block) {
  const Lanes32 d;
  const uint64_t* const words = block.cuts.words();
  for (size_t word = 0; word < Cuts::words_for(block.count); ++word) {
    const size_t first_step = word * 64;
    const size_t size = std::min<size_t>(block.count - first_step, 64);
    const uint64_t ends = words[word];
    uint64_t indexed_pairs = 0;
    for (size_t i = 0; i < size; i += hn::MaxLanes(d)) {
      const Vector32 lengths = hn::LoadU(d, block.lengths + first_step + i);
      indexed_pairs |= bits_of(d, hn::TestBit(lengths, hn::Set(d, 2))) << i;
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
