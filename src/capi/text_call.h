// The arguments and results that every call on raw text has.
#pragma once

#include <hmm/hmm.h>

#include "capi/arguments.h"
#include "text/segmenter/segmenter.h"

namespace hmm::capi {

struct TextCall {
  TextOptions options;
  hmm_encoding encoding;
};

[[gnu::always_inline]] inline TextCall text_call_of(const hmm_text_options& options) {
  constexpr uint32_t kFlags =
      HMM_TEXT_SIMPLIFY | HMM_TEXT_OMIT_CHARACTERS | HMM_TEXT_CONTINUES | HMM_TEXT_PAIRS;
  if (options.mode < HMM_MODE_WORDS || options.mode > HMM_MODE_QUERY) {
    fail(HMM_ERROR_ARGUMENT, "unknown mode ", options.mode);
  }
  if (options.encoding != HMM_UTF8 && options.encoding != HMM_UTF16) {
    fail(HMM_ERROR_ARGUMENT, "unknown encoding ", options.encoding);
  }
  if ((options.flags & ~kFlags) != 0) fail(HMM_ERROR_ARGUMENT, "unknown flags ", options.flags);
  return {{options.mode, options.flags}, options.encoding};
}

// The usual options are read in place: copying fields that the caller has just stored would wait
// for all its earlier stores, the last call's tokens among them.
[[gnu::always_inline]] inline TextCall read_text_options(const hmm_text_options* given) {
  if (given != nullptr && given->size == sizeof *given && given->reserved == 0) [[likely]] {
    return text_call_of(*given);
  }
  return text_call_of(read_options(given));
}

inline void check_text_length(size_t length) {
  check_limit(length, +HMM_MAX_TEXT_LENGTH, "code units of text in one call");
}

// Calls body(TextView<char>) or body(TextView<char16_t>).
template <class Body>
auto with_text(hmm_encoding encoding, const void* text, size_t length, const Body& body) {
  if (encoding == HMM_UTF8) return body(required_bytes(text, length, "text"));
  const auto units = required_array(static_cast<const char16_t*>(text), length, "text");
  return body(TextView<char16_t>(units.data(), length));
}

inline TokenBuffer token_buffer(hmm_token* tokens, size_t token_capacity, void* terms,
                                size_t term_capacity) {
  required_array(tokens, token_capacity, "tokens");
  if (term_capacity != HMM_NO_TERMS) required_bytes(terms, term_capacity, "terms");
  return {tokens, token_capacity, terms, term_capacity};
}

// Fills in the result, and then fails if a buffer was too small.
inline void report_tokens(const TokenBuffer& out, Segmented extent, hmm_text_result* result) {
  write_struct(result, {0, out.token_count, out.term_count, extent.consumed, extent.positions},
               "result");
  if (out.token_count > out.token_capacity) {
    fail(HMM_ERROR_BUFFER_TOO_SMALL, "the token buffer holds ", out.token_capacity, " but needs ",
         out.token_count);
  }
  if (out.term_count > out.term_capacity) {
    fail(HMM_ERROR_BUFFER_TOO_SMALL, "the term buffer holds ", out.term_capacity, " but needs ",
         out.term_count);
  }
}

}  // namespace hmm::capi
