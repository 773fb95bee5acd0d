#include "token_reader.h"

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static hmm_token* tokens_of(const token_reader* reader) { return reader->memory; }

static char* terms_of(const token_reader* reader) {
  return (char*)(tokens_of(reader) + reader->token_capacity);
}

static bool make_room(token_reader* reader, size_t tokens, size_t term_bytes) {
  if (tokens <= reader->token_capacity && term_bytes <= reader->term_capacity) return true;
  tokens = larger(tokens, reader->token_capacity);
  term_bytes = larger(term_bytes, reader->term_capacity);
  void* memory = reader->resize(reader->memory, tokens * sizeof(hmm_token) + term_bytes);
  if (memory == NULL) {
    reader->error = (hmm_error){HMM_ERROR_MEMORY, "out of memory"};
    return false;
  }
  reader->memory = memory;
  reader->token_capacity = tokens;
  reader->term_capacity = term_bytes;
  return true;
}

static bool read_window(token_reader* reader) {
  hmm_text_options options = reader->options;
  options.size = sizeof options;
  size_t length = reader->length - reader->window_end;
  if (length > HMM_TEXT_WINDOW) {
    length = HMM_TEXT_WINDOW;
    options.flags |= HMM_TEXT_CONTINUES;
  }

  /* The first guess is enough for most text. */
  hmm_text_result result = {.size = sizeof result, .tokens = length / 2 + 1, .term_units = length};
  hmm_status status = HMM_ERROR_BUFFER_TOO_SMALL;
  while (status == HMM_ERROR_BUFFER_TOO_SMALL) {
    if (!make_room(reader, result.tokens, result.term_units)) return false;
    status = hmm_segment(reader->segmenter, reader->text + reader->window_end, length, &options,
                         tokens_of(reader), reader->token_capacity, terms_of(reader),
                         reader->term_capacity, &result, reader->workspace, &reader->error);
  }
  reader->error.status = status;
  if (status != HMM_OK) return false;

  reader->window_start = reader->window_end;
  reader->window_end += result.consumed;
  reader->count = result.tokens;
  reader->next = 0;
  return true;
}

bool token_reader_next(token_reader* reader, text_token* token) {
  while (reader->next == reader->count) {
    if (reader->window_end == reader->length || !read_window(reader)) return false;
  }
  const hmm_token* found = &tokens_of(reader)[reader->next++];
  token->start = reader->window_start + found->start;
  token->end = reader->window_start + found->end;
  const bool folded = found->term_length != 0;
  token->term = folded ? terms_of(reader) + found->term_start : reader->text + token->start;
  token->term_length = folded ? found->term_length : token->end - token->start;
  token->kind = found->kind;
  token->has_units = found->kind < HMM_TOKEN_PUNCTUATION;
  return true;
}
