// How a tagger sees the letters of a word. Models store the keys made here, so they never change.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "base/encoding.h"
#include "base/table.h"

namespace hmm {

// One bit each, so that a word has a set of them.
enum LetterClass : uint8_t {
  kUpperCase = 1,
  kOtherLetter = 2,
  kDigit = 4,
  kHanNumeral = 8,
  kOtherHan = 16,
  kHyphen = 32,
  kOtherPunctuation = 64,
  kOtherSign = 128,
};

struct Letter {
  char32_t folded = 0;
  uint8_t letter_class = 0;
};

// Folds width, case, digits (to 0) and a character map. It is derived from ICU once and stored, so
// that a model tags alike under any ICU version.
class LetterTable {
 public:
  LetterTable() = default;
  explicit LetterTable(std::span<const std::pair<char32_t, char32_t>> character_map);

  Letter operator[](char32_t code_point) const {
    if (code_point >= kTabulated) [[unlikely]] {
      const bool is_han = code_point >= 0x20000 && code_point < 0x40000;
      return {code_point, is_han ? kOtherHan : kOtherSign};
    }
    const uint32_t entry = entries_[blocks_[code_point / kBlock] + code_point % kBlock];
    return {code_point ^ (entry >> 8U), static_cast<uint8_t>(entry)};
  }

  [[nodiscard]] bool is_sound() const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & blocks_ & entries_;
  }

 private:
  static constexpr char32_t kTabulated = 0x10000;
  static constexpr uint32_t kBlock = 32;

  Table<uint16_t> blocks_;   // where each block's entries start; equal blocks are stored once
  Table<uint32_t> entries_;  // (code point ^ folded) << 8 | class
};

constexpr uint64_t extend_key(uint64_t key, uint64_t part) {
  const uint64_t product = (key ^ part) * 0x9E3779B97F4A7C15U;
  return product ^ (product >> 32U);
}

template <class... Parts>
constexpr uint64_t key_of(Parts... parts) {
  uint64_t key = 0x243F6A8885A308D3U;
  ((key = extend_key(key, static_cast<uint64_t>(parts))), ...);
  return key;
}

// What identifies a word.
struct WordForm {
  static constexpr uint32_t kCasings = 4;

  uint64_t letters = key_of();  // key_of(its folded letters...)
  uint32_t casing = 0;          // 1 if it starts with a capital, plus 2 if it has a later one

  // The low 16 bits are 0.
  [[nodiscard]] uint64_t key() const { return extend_key(letters, casing) & ~uint64_t{0xFFFF}; }

  void add(Letter letter, bool is_first) {
    letters = extend_key(letters, letter.folded);
    casing |= (letter.letter_class & uint32_t{kUpperCase}) << (is_first ? 0U : 1U);
  }
};

template <class Unit>
WordForm form_of(const LetterTable& table, TextView<Unit> word) {
  WordForm form;
  for (size_t offset = 0; offset < word.size();) {
    const bool is_first = offset == 0;
    form.add(table[next_char(word, offset)], is_first);
  }
  return form;
}

// What there is to go by in a word that a model does not know.
struct Spelling {
  WordForm form;
  size_t length = 0;
  uint8_t classes = 0;
  uint64_t shape = 0;                 // the classes of its first five runs: Aa-0 for Covid-19
  std::array<char32_t, 3> head = {};  // its first letters
  std::array<char32_t, 4> tail = {};  // its last letters, backwards

  [[nodiscard]] bool is_wordlike() const {
    return (classes & ~(kHyphen | kOtherPunctuation | kOtherSign)) != 0;
  }
  [[nodiscard]] bool has_han() const { return (classes & (kHanNumeral | kOtherHan)) != 0; }
};

template <class Unit>
Spelling spelling_of(const LetterTable& table, TextView<Unit> word) {
  Spelling spelling;
  for (size_t offset = 0; offset < word.size(); ++spelling.length) {
    const Letter letter = table[next_char(word, offset)];
    spelling.form.add(letter, spelling.length == 0);
    spelling.classes |= letter.letter_class;
    if ((spelling.shape & 0xFFU) != letter.letter_class && spelling.shape >> 32U == 0) {
      spelling.shape = spelling.shape << 8U | letter.letter_class;
    }
    if (spelling.length < spelling.head.size()) spelling.head[spelling.length] = letter.folded;
    spelling.tail = {letter.folded, spelling.tail[0], spelling.tail[1], spelling.tail[2]};
  }
  return spelling;
}

enum class ClueKind : uint8_t { kShape, kLength, kHint, kSuffix, kPrefix, kInner, kWordlike };

// One piece of evidence about an unknown word, for which a model may hold a row of scores.
struct Clue {
  ClueKind kind = ClueKind::kShape;
  uint64_t key = 0;
  size_t length = 0;    // of an affix
  char32_t letter = 0;  // the innermost of an affix, the inner one, or with kLength the classes
};

inline constexpr size_t kMaxClues = 11;

inline Clue hint_clue(uint32_t hint, uint32_t casing) {
  return {ClueKind::kHint, key_of(ClueKind::kHint, hint, casing)};
}

// Affixes come shortest first. `hint` is what the model's HintTable says of the word.
template <class Visit>
void for_each_clue(const Spelling& word, uint32_t hint, const Visit& visit) {
  using enum ClueKind;
  visit(Clue{kShape, key_of(kShape, word.shape)});
  visit(Clue{kLength, key_of(kLength, std::min<size_t>(word.length, 6), word.classes), 0,
             word.classes});
  if (word.is_wordlike()) visit(Clue{kWordlike, key_of(kWordlike)});
  visit(hint_clue(hint, word.form.casing));
  const auto visit_affixes = [&](ClueKind kind, std::span<const char32_t> letters) {
    uint64_t key = key_of(kind);
    // A Han character says as much as several letters.
    const size_t longest = std::min(word.length, word.has_han() ? 2 : letters.size());
    for (size_t i = 0; i < longest; ++i) {
      key = extend_key(key, letters[i]);
      visit(Clue{kind, key, i + 1, letters[i]});
    }
  };
  visit_affixes(kSuffix, word.tail);
  visit_affixes(kPrefix, word.head);
  if (!word.has_han()) return;
  for (size_t i = 1; i + 1 < word.length && i < word.head.size(); ++i) {
    visit(Clue{kInner, key_of(kInner, word.head[i]), 1, word.head[i]});
  }
}

// What a word is to its neighbours: the edge of the sentence, or the kind of an unknown word.
inline constexpr uint64_t kEdgeContext = key_of(0x100);

inline uint64_t unknown_context(const Spelling& word, uint32_t hint) {
  return key_of(0x101, hint, word.form.casing, word.classes & ~(kUpperCase | kOtherLetter));
}

}  // namespace hmm
