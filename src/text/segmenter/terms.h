// A token's term: its NFKC case-folded form, with traditional characters simplified on request.
#pragma once

#include <type_traits>

#include "base/aligned.h"
#include "base/encoding.h"
#include "text/segmenter/model.h"

namespace hmm {

class TermFolder {
 public:
  // The result is valid until the next call.
  template <class Unit>
  TextView<Unit> fold(const SegmenterModel& model, TextView<Unit> text, bool simplify);

 private:
  template <class Unit>
  Unit* reserve(size_t code_points) {
    if constexpr (std::is_same_v<Unit, char>) {
      return utf8_.reserve(code_points * kMaxUnitsPerChar);
    } else {
      return utf16_.reserve(code_points * 2);
    }
  }

  template <class Unit>
  std::u16string_view fold_by_icu(TextView<Unit> text);

  Scratch<char> utf8_;
  Scratch<char16_t> utf16_;
  Scratch<char16_t> icu_result_;
};

}  // namespace hmm
