// Where a tagger ends the sentences of raw text.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "text/segmenter/segmenter.h"

namespace hmm {

// In code points. A longer sentence ends at the next break, so that a stream's rest stays short.
inline constexpr size_t kLongSentence = 1024;

inline constexpr std::u32string_view kSentenceStops = U"。！？!?\n\r";

// Whether a code unit with this low byte can be the last of a stop.
template <class Unit>
inline constexpr std::array<bool, 256> kMayEndStop = [] {
  std::array<bool, 256> table{};
  for (const char32_t stop : kSentenceStops) {
    table[sizeof(Unit) == 1 && stop >= 0x80 ? 0x80 | (stop & 0x3F) : stop & 0xFF] = true;
  }
  return table;
}();

template <class Unit>
bool ends_with_stop(TextView<Unit> token) {
  char32_t last = 0;
  for (size_t offset = 0; offset < token.size();) last = next_char(token, offset);
  return kSentenceStops.find(last) != std::u32string_view::npos;
}

// A sentence ends only at one of the segmenter's breaks, and by nothing but its own text, so a
// stream may stop there and give the tags of one call.
template <class Unit>
class SentenceEnd {
 public:
  SentenceEnd(TextView<Unit> text, size_t start) : text_(text), start_(start), counted_(start) {}

  // To be asked of each token in turn, with the break that follows it.
  bool is_after(const hmm_token& token, Break next) {
    // Most breaks are commas and spaces, at which a branch would be hard to predict.
    const int may_end = int{kMayEndStop<Unit>[static_cast<uint8_t>(text_[token.end - 1])]} |
                        int{token.end - start_ >= kLongSentence} | int{next == Break::kForced};
    if ((may_end & int{next != Break::kNone}) == 0) [[likely]]
      return false;
    if (next == Break::kForced ||
        ends_with_stop(text_.substr(token.start, token.end - token.start)))
      return true;
    code_points_ += count_chars(text_.substr(counted_, token.end - counted_));
    counted_ = token.end;
    return code_points_ >= kLongSentence;
  }

 private:
  TextView<Unit> text_;
  size_t start_;
  size_t counted_;
  size_t code_points_ = 0;
};

}  // namespace hmm
