// Where a tagger ends the sentences of raw text.
#pragma once

#include <cstddef>
#include <string_view>

#include "text/segmenter.h"

namespace hmm {

// In code points. A longer sentence ends at the next break, so that a stream's rest stays short.
inline constexpr size_t kLongSentence = 1024;

// The end of the sentence that starts at token `first`, or 0 if the tokens run out before it.
// A sentence ends only at one of the segmenter's breaks, and by nothing but its own text, so a
// stream may stop there and give the tags of one call.
template <class Unit>
size_t sentence_end(TextView<Unit> text, const Words& words, size_t first) {
  constexpr std::u32string_view kStops = U"。！？.!?｡．";
  constexpr std::u32string_view kClosers = U"”’」』）)";
  size_t counted = words.tokens[first].start;
  size_t code_points = 0;
  bool has_stopped = false;
  for (size_t i = first; i < words.tokens.size(); ++i) {
    const hmm_token& token = words.tokens[i];
    if (token.kind < HMM_TOKEN_PUNCTUATION && words.breaks[i] == Break::kNone) [[likely]] {
      has_stopped = false;
      continue;
    }
    for (size_t offset = token.start; offset < token.end;) {
      const char32_t mark = next_char(text, offset);
      // The quotation mark of 。” belongs to neither sentence's words.
      has_stopped = has_stopped || mark == '\n' || mark == '\r' ||
                    kStops.find(mark) != std::u32string_view::npos ||
                    (i == first && kClosers.find(mark) != std::u32string_view::npos);
    }
    if (words.breaks[i] == Break::kNone) continue;
    if (has_stopped || words.breaks[i] == Break::kForced) return i + 1;
    if (token.end - words.tokens[first].start < kLongSentence) continue;
    code_points += count_chars(text.substr(counted, token.end - counted));
    counted = token.end;
    if (code_points >= kLongSentence) return i + 1;
  }
  return 0;
}

}  // namespace hmm
