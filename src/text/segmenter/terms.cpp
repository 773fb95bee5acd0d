#include "text/segmenter/terms.h"

#include "text/segmenter/symbols.h"
#include "unicode/folding.h"

namespace hmm {
namespace {

char32_t simplified(const SegmenterModel& model, char32_t c, CharInfo info) {
  if (!info.has(CharInfo::kTraditional)) return c;
  return info.id() >= kFirstCharId ? model.symbols[info.id()] & ~SegmenterModel::kAloneFlag
                                   : model.chars.simplify(c);
}

}  // namespace

template <class Unit>
std::u16string_view TermFolder::fold_by_icu(TextView<Unit> text) {
  auto* const utf16 = reserve<char16_t>(text.size());
  size_t length = 0;
  for (size_t offset = 0; offset < text.size();)
    append_char(next_char(text, offset), utf16, length);
  return fold_text({utf16, length}, icu_result_);
}

template <class Unit>
TextView<Unit> TermFolder::fold(const SegmenterModel& model, TextView<Unit> text, bool simplify) {
  size_t length = 0;
  Unit* term = reserve<Unit>(text.size());
  const auto append = [&](char32_t c, CharInfo info) {
    append_char(simplify ? simplified(model, c, info) : c, term, length);
  };
  bool needs_icu = false;
  for (size_t offset = 0; offset < text.size() && !needs_icu;) {
    const char32_t c = next_char(text, offset);
    const CharInfo info = model.chars[c];
    needs_icu = info.has(CharInfo::kNeedsIcu);
    append(fold_case_and_width(c), info);
  }
  if (needs_icu) {
    const std::u16string_view folded = fold_by_icu(text);
    length = 0;
    term = reserve<Unit>(folded.size());
    for (size_t offset = 0; offset < folded.size();) {
      const char32_t c = next_char(folded, offset);
      append(c, model.chars[c]);
    }
  }
  return {term, length};
}

template TextView<char> TermFolder::fold(const SegmenterModel&, TextView<char>, bool);
template TextView<char16_t> TermFolder::fold(const SegmenterModel&, TextView<char16_t>, bool);

}  // namespace hmm
