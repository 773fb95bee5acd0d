/* The FTS5 tokenizer. FTS5 has no gaps in positions, so documents and queries are both units. */
#include "connection.h"

struct Fts5Tokenizer {
  const connection* shared;
  uint32_t flags;
};

typedef int (*token_sink)(void* context, int flags, const char* term, int length, int start,
                          int end);

/* FTS5 takes no message from a tokenizer, so the reason goes to SQLite's log. */
static int refuse(int code, const char* reason, const char* detail) {
  sqlite3_log(code, "hmm: %s%s", reason, detail);
  return code;
}

static int create(void* shared, const char** arguments, int count, Fts5Tokenizer** created) {
  uint32_t flags = 0;
  for (int i = 0; i < count; ++i) {
    if (sqlite3_stricmp(arguments[i], "simplify") != 0) {
      return refuse(SQLITE_ERROR, "the tokenizer's only option is simplify, not ", arguments[i]);
    }
    flags |= HMM_TEXT_SIMPLIFY;
  }
  *created = sqlite3_malloc(sizeof **created);
  if (*created == NULL) return SQLITE_NOMEM;
  **created = (Fts5Tokenizer){shared, flags};
  return SQLITE_OK;
}

static void destroy(Fts5Tokenizer* self) { sqlite3_free(self); }

static int tokenize(Fts5Tokenizer* self, void* context, int purpose, const char* text, int length,
                    token_sink sink) {
  (void)purpose;
  if (self->shared->for_index == NULL) return refuse(SQLITE_ERROR, NO_MODEL_MESSAGE, "");
  const hmm_text_options options = {.mode = HMM_MODE_UNITS, .flags = self->flags};
  token_reader reader =
      connection_reader(self->shared, self->shared->for_index, options, text, length);
  text_token token;
  int code = SQLITE_OK;
  while (code == SQLITE_OK && token_reader_next(&reader, &token)) {
    code = sink(context, 0, token.term, (int)token.term_length, (int)token.start, (int)token.end);
  }
  sqlite3_free(reader.memory);
  if (reader.error.status == HMM_OK) return code;
  return refuse(reader.error.status == HMM_ERROR_MEMORY ? SQLITE_NOMEM : SQLITE_ERROR,
                reader.error.message, "");
}

int register_tokenizer(fts5_api* fts5, connection* self) {
  fts5_tokenizer methods = {create, destroy, tokenize};
  const int code = fts5->xCreateTokenizer(fts5, "hmm", self, &methods, connection_release);
  if (code == SQLITE_OK) connection_share(self);
  return code;
}
