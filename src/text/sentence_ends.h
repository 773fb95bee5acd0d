// Where a tagger ends the sentences of raw text.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "text/segmenter.h"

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

// The end of the sentence that starts at token `first`, or 0 if the tokens run out before it.
// A sentence ends only at one of the segmenter's breaks, and by nothing but its own text, so a
// stream may stop there and give the tags of one call.
template <class Unit>
size_t sentence_end(TextView<Unit> text, const Words& words, size_t first) {
  const size_t start = words.tokens[first].start;
  size_t counted = start;
  size_t code_points = 0;
  for (size_t i = first; i < words.tokens.size(); ++i) {
    const hmm_token& token = words.tokens[i];
    // Most breaks are commas and spaces, at which a branch would be hard to predict.
    const int may_end = int{kMayEndStop<Unit>[static_cast<uint8_t>(text[token.end - 1])]} |
                        int{token.end - start >= kLongSentence} |
                        int{words.breaks[i] == Break::kForced};
    if ((may_end & int{words.breaks[i] != Break::kNone}) == 0) [[likely]]
      continue;
    if (words.breaks[i] == Break::kForced ||
        ends_with_stop(text.substr(token.start, token.end - token.start))) {
      return i + 1;
    }
    code_points += count_chars(text.substr(counted, token.end - counted));
    counted = token.end;
    if (code_points >= kLongSentence) return i + 1;
  }
  return 0;
}

}  // namespace hmm
