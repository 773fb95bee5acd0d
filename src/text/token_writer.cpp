#include "text/token_writer.h"

#include <array>
#include <bit>
#include <cstring>

namespace hmm {
namespace {

static_assert(sizeof(hmm_token) == 24 && offsetof(hmm_token, position) == 8 &&
              offsetof(hmm_token, span) == 18 && std::endian::native == std::endian::little);

class TokenCursor {
 public:
  TokenCursor(const Block& block, uint32_t position, TokenRoom room)
      : steps_(block.steps), position_(position), room_(room) {}

  // Stores the token in any case, and keeps it if `keep` is 1: a branch would be unpredictable.
  [[gnu::always_inline]] void put(size_t first, size_t end, uint32_t kind, uint32_t keep = 1) {
    constexpr uint64_t kNoTag = uint64_t{static_cast<uint16_t>(HMM_NO_TAG)} << 32;
    const Step& from = steps_[first];
    const Step& to = steps_[end];
    const uint32_t inside = to.tally - from.tally;
    auto* const bytes = reinterpret_cast<char*>(room_.tokens + count_);
    const auto store = [&](size_t offset, uint64_t fields) {
      std::memcpy(bytes + offset, &fields, sizeof fields);
    };
    store(0, from.offset | uint64_t{to.offset} << 32);
    store(8, position_ + units_in(from.tally));
    store(16, units_in(inside) << 16 | kNoTag | uint64_t{kind} << 48);
    room_.changed[changed_] = static_cast<uint32_t>(count_);
    changed_ += uint32_t{terms_differ_in(inside)} & keep;
    count_ += keep;
  }

  // Several steps with a unit among them are a word; else the first step's kind stands.
  [[gnu::always_inline]] void put_word(size_t first, size_t end) {
    static_assert(HMM_TOKEN_WORD == 0);
    const uint32_t units = units_in(steps_[end].tally - steps_[first].tally);
    const uint32_t keeps_kind = uint32_t{end - first == 1} | uint32_t{units == 0};
    put(first, end, steps_[first].info.kind() & (0 - keeps_kind));
  }

  [[gnu::always_inline]] void put_if_unit(size_t step, uint32_t keep = 1) {
    put(step, step + 1, steps_[step].info.kind(), is_unit(step) & keep);
  }

  [[nodiscard]] uint32_t is_unit(size_t step) const {
    return uint32_t{steps_[step].info.has(CharInfo::kUnit)};
  }
  [[nodiscard]] WrittenTokens written() const { return {count_, changed_}; }

 private:
  const Step* steps_;
  uint32_t position_;
  TokenRoom room_;
  size_t count_ = 0;
  size_t changed_ = 0;
};

WrittenTokens write_words(const Block& block, TokenCursor out) {
  block.cuts.for_each_word(block.count,
                           [&](size_t first, size_t end) { out.put_word(first, end); });
  return out.written();
}

WrittenTokens write_units(size_t count, TokenCursor out) {
  for (size_t step = 0; step < count; ++step) out.put_if_unit(step);
  return out.written();
}

// `keep(step)` is 1 if the unit there is wanted by itself.
template <class Keep>
WrittenTokens write_index(const Block& block, TokenCursor out, const Keep& keep) {
  const WordLengths* const all_lengths = block.lengths;
  for (size_t step = 0, count = block.count; step < count; ++step) {
    out.put_if_unit(step, keep(step));
    const WordLengths lengths = all_lengths[step] & (0 - out.is_unit(step));
    out.put(step, step + 2, HMM_TOKEN_WORD, (lengths >> 1) & out.is_unit(step + 1));
    for (WordLengths longer = lengths >> 2; longer != 0; longer &= longer - 1) {
      const size_t end = step + 3 + static_cast<unsigned>(std::countr_zero(longer));
      out.put(step, end, HMM_TOKEN_WORD, out.is_unit(end - 1));
    }
  }
  return out.written();
}

WrittenTokens write_index_without_characters(const Block& block, TokenCursor out) {
  size_t word_end = 0;
  bool is_indexed_word = false;
  return write_index(block, out, [&](size_t step) {
    if (step == word_end) {
      while (!block.cuts.at(++word_end)) continue;
      size_t first = step;
      size_t end = word_end;
      block.trim(first, end);
      is_indexed_word = end - first >= 2 && end - first <= kMaxIndexedSteps;
    }
    return uint32_t{!is_indexed_word || !block.steps[step].info.has(CharInfo::kHan)};
  });
}

WrittenTokens write_query(const Block& block, TokenCursor out) {
  block.cuts.for_each_word(block.count, [&](size_t first, size_t end) {
    block.trim(first, end);
    if (end - first >= 2 && block.is_indexed(first, end)) {
      out.put(first, end, HMM_TOKEN_WORD);
    } else {
      for (size_t step = first; step < end; ++step) out.put_if_unit(step);
    }
  });
  return out.written();
}

}  // namespace

void index_best_path(Block& block) {
  block.cuts.for_each_word(block.count, [&](size_t first, size_t end) {
    if (end - first > 2) block.trim(first, end);
    block.index_word(first, end);
  });
}

WrittenTokens write_tokens(const Block& block, hmm_mode mode, bool omit_characters,
                           uint32_t position, TokenRoom room) {
  const TokenCursor out(block, position, room);
  switch (mode) {
    case HMM_MODE_WORDS: return write_words(block, out);
    case HMM_MODE_UNITS: return write_units(block.count, out);
    case HMM_MODE_INDEX:
      return omit_characters ? write_index_without_characters(block, out)
                             : write_index(block, out, [](size_t /*step*/) { return 1U; });
    default: return write_query(block, out);
  }
}

}  // namespace hmm
