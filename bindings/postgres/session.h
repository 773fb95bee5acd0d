/* The segmenter of a connection, as the settings hmm.model and hmm.dictionary choose it. */
#pragma once

#include "token_reader.h"

/* These raise PostgreSQL's errors. */

void require_utf8(void);

/* Its memory is in the current memory context, so an error frees it. */
token_reader session_reader(hmm_text_options options, const char* text, int length);

bool read_token(token_reader* reader, text_token* token);

void free_reader(token_reader* reader);

/* A dictionary is given a token's text alone, right after the parser found it. What the parser
 * knew of that text spares a second call of the library. */
typedef enum token_form { kUnknownForm, kOwnTerm, kNoUnits } token_form;
void remember_form(const char* text, int length, token_form form);
token_form recall_form(const char* text, int length);
