/* Hands a database the library's tokens one by one, in memory that does not grow with the text.
 * It is C, and its memory is the host's, because PostgreSQL's errors jump past destructors. */
#pragma once

#include <hmm/hmm.h>
#include <stdbool.h>

typedef struct text_token {
  size_t start; /* in bytes, from the start of the text */
  size_t end;
  const char* term; /* lasts until the next token */
  size_t term_length;
  int kind;
  bool has_units; /* false for blanks and punctuation */
} text_token;

/* Set the first six fields and zero the rest; at the end, free `memory`. */
typedef struct token_reader {
  const hmm_segmenter* segmenter;
  hmm_workspace* workspace;
  hmm_text_options options;
  void* (*resize)(void* memory, size_t bytes); /* like realloc */
  const char* text;
  size_t length;

  void* memory; /* the tokens, then the terms */
  size_t token_capacity;
  size_t term_capacity;
  size_t window_start;
  size_t window_end;
  size_t count; /* of the window's tokens */
  size_t next;
  hmm_error error;
} token_reader;

/* False at the end of the text, and after a failure, which sets `error.status`. */
bool token_reader_next(token_reader* reader, text_token* token);
