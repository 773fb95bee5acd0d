// The rules for where one step of text ends.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/encoding.h"
#include "text/segmenter/symbols.h"
#include "unicode/char_table.h"

namespace hmm {

struct AnyStep {
  CharInfo info;
  uint16_t size;  // in code units
  uint16_t code_points;
};

// `offset` is before the end of the text.
template <class Unit>
AnyStep read_step(const CharTable& chars, TextView<Unit> text, size_t offset);

constexpr CharInfo run_info(bool has_letter, bool is_four_digits) {
  if (has_letter)
    return CharInfo::make(CharRole::kLetter, HMM_TOKEN_LETTERS, class_id(kLettersSymbol));
  return CharInfo::make(CharRole::kDigit, HMM_TOKEN_NUMBER,
                        class_id(is_four_digits ? kYearSymbol : kNumberSymbol));
}

}  // namespace hmm
