// What the scanner needs to know of a code point, packed into 32 bits.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>

namespace hmm {

// How a code point joins its neighbours into one step of text.
enum class CharRole : uint8_t {
  kSingle,  // a step by itself: a Han character, punctuation
  kLetter,
  kDigit,
  kKatakana,
  kMark,  // extends whatever precedes it
  kBlank,
  kLineEnd,
  kPictograph,
  kSkinTone,
  kRegional,  // half of a flag
  kInvalid,
};

struct CharInfo {
  static constexpr int kKindShift = 17;
  static constexpr uint32_t kUnit = 1U << 16;
  static constexpr uint32_t kHan = 1U << 24;
  static constexpr uint32_t kEmojiBase = 1U << 25;    // an emoji if a selector or keycap follows
  static constexpr uint32_t kWideSingle = 1U << 26;   // kSingle, and three bytes in UTF-8
  static constexpr uint32_t kNeedsIcu = 1U << 27;     // folds by more than ASCII case and width
  static constexpr uint32_t kTraditional = 1U << 30;  // has a simplified form
  static constexpr uint32_t kFolds = 1U << 31;        // NFKC case folding may change it
  static constexpr uint32_t kTermFlags = kNeedsIcu | kTraditional | kFolds;

  // `kind` is an HMM_TOKEN_ value, and `id` the model's number for the symbol.
  static constexpr CharInfo make(CharRole role, uint32_t kind, uint16_t id = 0) {
    return {id | (kind < HMM_TOKEN_PUNCTUATION ? kUnit : 0) | kind << kKindShift |
            static_cast<uint32_t>(role) << 20};
  }

  [[nodiscard]] constexpr uint16_t id() const { return static_cast<uint16_t>(bits); }
  [[nodiscard]] constexpr uint16_t kind() const { return (bits >> kKindShift) & 7; }
  [[nodiscard]] constexpr CharRole role() const { return static_cast<CharRole>((bits >> 20) & 15); }
  [[nodiscard]] constexpr bool has(uint32_t flags) const { return (bits & flags) != 0; }

  uint32_t bits;
};

inline constexpr char32_t kCodePointLimit = 0x110000;

// From ICU's properties, with id 0 and no kTraditional.
CharInfo describe_char(char32_t code_point);

}  // namespace hmm
