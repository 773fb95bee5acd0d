#include "text/segmenter/step_reader.h"

#include "text/segmenter/steps.h"
#include "unicode/folding.h"

namespace hmm {
namespace {

constexpr char32_t kZeroWidthJoiner = 0x200D;
constexpr char32_t kEmojiSelector = 0xFE0F;
constexpr char32_t kKeycap = 0x20E3;
constexpr CharInfo kEmoji = CharInfo::make(CharRole::kPictograph, HMM_TOKEN_EMOJI, kEdgeId);

struct Char {
  char32_t value;
  CharInfo info;
  size_t end;

  [[nodiscard]] bool is(CharRole role) const { return info.role() == role; }
};

template <class Unit>
class StepReader {
 public:
  StepReader(const CharTable& chars, TextView<Unit> text, size_t offset)
      : chars_(chars), text_(text), end_(offset) {}

  [[nodiscard]] size_t end() const { return end_; }
  [[nodiscard]] size_t length() const { return length_; }

  CharInfo read() {
    const Char first = at(end_);
    take(first);
    const CharInfo info = read_rest(first);
    return {(info.bits & ~CharInfo::kTermFlags) | (flags_ & CharInfo::kTermFlags)};
  }

 private:
  // Past the end of the text it gives NUL, which joins nothing.
  [[nodiscard, gnu::always_inline]] Char at(size_t offset) const {
    const char32_t c = offset < text_.size() ? next_char(text_, offset) : 0;
    return {c, chars_[c], offset};
  }

  void take(const Char& c) {
    end_ = c.end;
    flags_ |= c.info.bits;
    ++length_;
  }

  [[nodiscard]] bool has_room(size_t count = 1) const { return length_ + count <= kMaxTokenLength; }

  void take_all(CharRole role) {
    for (Char c = at(end_); c.is(role) && has_room(); c = at(end_)) take(c);
  }

  CharInfo read_rest(const Char& first) {
    switch (first.info.role()) {
      case CharRole::kSingle: return at(end_).is(CharRole::kMark) ? read_marks(first) : first.info;
      case CharRole::kDigit:
        return first.value <= U'9' && keycap_follows() ? read_emoji() : read_run(first);
      case CharRole::kLetter: return read_run(first);
      case CharRole::kKatakana: return read_katakana();
      case CharRole::kMark:
      case CharRole::kBlank: take_all(first.info.role()); return first.info;
      case CharRole::kLineEnd:
        if (first.value == U'\r' && at(end_).value == U'\n') take(at(end_));
        return first.info;
      case CharRole::kRegional:
        if (at(end_).is(CharRole::kRegional)) take(at(end_));
        return read_emoji();
      case CharRole::kPictograph:
      case CharRole::kSkinTone: return read_emoji();
      default: return first.info;
    }
  }

  CharInfo read_marks(const Char& base) {
    const char32_t mark = at(end_).value;
    if (base.info.has(CharInfo::kEmojiBase) && (mark == kEmojiSelector || mark == kKeycap)) {
      return read_emoji();
    }
    take_all(CharRole::kMark);
    return base.info;
  }

  [[nodiscard]] bool keycap_follows() const {
    const Char next = at(end_);
    return (next.value == kEmojiSelector ? at(next.end) : next).value == kKeycap;
  }

  CharInfo read_emoji() {
    for (bool joined = false; has_room();) {
      const Char c = at(end_);
      const bool is_picture = c.is(CharRole::kPictograph) || c.info.has(CharInfo::kEmojiBase);
      if (!c.is(CharRole::kMark) && !c.is(CharRole::kSkinTone) && !(joined && is_picture)) break;
      take(c);
      joined = c.value == kZeroWidthJoiner;
    }
    return kEmoji;
  }

  CharInfo read_katakana() {
    for (Char c = at(end_); (c.is(CharRole::kKatakana) || c.is(CharRole::kMark)) && has_room();
         c = at(end_)) {
      take(c);
    }
    return CharInfo::make(CharRole::kKatakana, HMM_TOKEN_LETTERS, class_id(kLettersSymbol));
  }

  CharInfo read_run(Char last) {
    bool has_letter = last.is(CharRole::kLetter);
    bool has_point = false;
    size_t group = 1;  // code points since the start, or the last separator
    while (has_room()) {
      const Char c = at(end_);
      if (c.is(CharRole::kLetter) || c.is(CharRole::kDigit) || c.is(CharRole::kMark)) {
        has_letter |= c.is(CharRole::kLetter);
        ++group;
      } else if (last.is(CharRole::kDigit) && is_decimal_point(c)) {
        has_point = true;
        group = 0;
      } else if (!has_letter && !has_point && group <= 3 && separates_thousands(last, c)) {
        group = 0;
      } else {
        break;
      }
      take(c);
      last = c;
    }
    return run_info(has_letter, length_ == 4 && group == 4);
  }

  [[nodiscard]] bool is_decimal_point(const Char& c) const {
    return (c.value == U'.' || c.value == U'．') && has_room(2) && at(c.end).is(CharRole::kDigit);
  }

  // A full-width comma after plain digits is that of a Chinese sentence.
  [[nodiscard]] bool separates_thousands(const Char& digit, const Char& comma) const {
    if (comma.value != (digit.value >= kFirstFullWidth ? U'，' : U',') || !has_room(4))
      return false;
    size_t digits = 0;
    for (Char c = at(comma.end); digits < 4 && c.is(CharRole::kDigit); c = at(c.end)) ++digits;
    return digits == 3;
  }

  const CharTable& chars_;
  TextView<Unit> text_;
  size_t end_;
  size_t length_ = 0;
  uint32_t flags_ = 0;
};

}  // namespace

template <class Unit>
AnyStep read_step(const CharTable& chars, TextView<Unit> text, size_t offset) {
  StepReader<Unit> reader(chars, text, offset);
  const CharInfo info = reader.read();
  return {info, static_cast<uint16_t>(reader.end() - offset),
          static_cast<uint16_t>(reader.length())};
}

template AnyStep read_step(const CharTable&, TextView<char>, size_t);
template AnyStep read_step(const CharTable&, TextView<char16_t>, size_t);

}  // namespace hmm
