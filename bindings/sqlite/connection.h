/* What the extension keeps for one connection. SQLite lets one thread at a time use that. */
#pragma once

#include <sqlite3ext.h>

#include "token_reader.h"

SQLITE_EXTENSION_INIT3

typedef struct connection {
  int owners; /* SQLite drops each function and tokenizer by itself */
  hmm_workspace* workspace;
  hmm_segmenter* for_index;   /* never replaced; NULL while there is no model */
  hmm_segmenter* for_queries; /* of the next two */
  hmm_model* model;           /* NULL for the embedded one */
  hmm_dictionary* dictionary; /* or NULL */
} connection;

#define NO_MODEL_MESSAGE "this build has no embedded model: call hmm_use_model() first"

/* These return false with the reason in `error`, and then have changed nothing. */
bool connection_open(connection** opened, hmm_error* error);
/* The connection takes over the model or the dictionary, even if it fails. */
bool connection_use_model(connection* self, hmm_model* model, hmm_error* error);
bool connection_use_dictionary(connection* self, hmm_dictionary* dictionary, hmm_error* error);

connection* connection_share(connection* self);
void connection_release(void* self);

/* Free the reader's memory with sqlite3_free. */
token_reader connection_reader(const connection* self, const hmm_segmenter* segmenter,
                               hmm_text_options options, const char* text, int length);

/* Each returns an SQLite result code. */
int register_tokenizer(fts5_api* fts5, connection* self);
int register_functions(sqlite3* db, connection* self);
