/* The SQL functions. */
#include <string.h>

#include "connection.h"

/* FTS5's time to parse and rank grows faster than the number of words. */
enum { kMaxQueryBytes = 65536 };

static void report(sqlite3_context* context, const char* reason) {
  char message[sizeof(hmm_error) + 8];
  sqlite3_snprintf(sizeof message, message, "hmm: %s", reason);
  sqlite3_result_error(context, message, -1);
}

typedef struct query_style {
  const char* name;
  const char* between; /* words */
  const char* after;   /* the last word */
} query_style;

static const query_style* find_style(const char* name) {
  static const query_style styles[] = {
      {"all", " AND ", ""}, {"any", " OR ", ""}, {"phrase", " + ", ""}, {"prefix", " AND ", "*"}};
  for (size_t i = 0; name != NULL && i < sizeof styles / sizeof *styles; ++i) {
    if (sqlite3_stricmp(name, styles[i].name) == 0) return &styles[i];
  }
  return NULL;
}

/* In an FTS5 string nothing is syntax but the quote, which %w doubles. */
static void append_words(sqlite3_str* expression, token_reader* reader, const query_style* style) {
  text_token token;
  while (token_reader_next(reader, &token)) {
    if (!token.has_units) continue;
    sqlite3_str_appendf(expression, "%s\"%.*w\"",
                        sqlite3_str_length(expression) > 0 ? style->between : "",
                        (int)(token.end - token.start), reader->text + token.start);
  }
  /* An empty string matches nothing, where an empty expression is a syntax error. */
  sqlite3_str_appendall(expression, sqlite3_str_length(expression) > 0 ? style->after : "\"\"");
}

static void query(sqlite3_context* context, int count, sqlite3_value** arguments) {
  const connection* self = sqlite3_user_data(context);
  const query_style* style =
      find_style(count > 1 ? (const char*)sqlite3_value_text(arguments[1]) : "all");
  const char* text = (const char*)sqlite3_value_text(arguments[0]);
  const int length = sqlite3_value_bytes(arguments[0]);
  const char* refusal = self->for_queries == NULL ? NO_MODEL_MESSAGE
                        : style == NULL           ? "the style must be all, any, phrase or prefix"
                        : length > kMaxQueryBytes ? "a query may have at most 65536 bytes"
                                                  : NULL;
  if (refusal != NULL) {
    report(context, refusal);
    return;
  }

  const hmm_text_options options = {.mode = HMM_MODE_WORDS};
  token_reader reader = connection_reader(self, self->for_queries, options, text, length);
  sqlite3_str* expression = sqlite3_str_new(sqlite3_context_db_handle(context));
  append_words(expression, &reader, style);
  sqlite3_free(reader.memory);
  const int code = sqlite3_str_errcode(expression);
  sqlite3_result_text(context, sqlite3_str_finish(expression), -1, sqlite3_free);
  if (code != SQLITE_OK) sqlite3_result_error_code(context, code);
  if (reader.error.status != HMM_OK) report(context, reader.error.message);
}

/* NULL if the value is NULL, or holds a NUL at which a path would be cut short. */
static const char* path_of(sqlite3_value* value) {
  const char* path = (const char*)sqlite3_value_text(value);
  return path != NULL && strlen(path) == (size_t)sqlite3_value_bytes(value) ? path : NULL;
}

static void use_model(sqlite3_context* context, int count, sqlite3_value** arguments) {
  (void)count;
  hmm_model* model = NULL;
  hmm_error error = {HMM_OK};
  if (sqlite3_value_type(arguments[0]) == SQLITE_BLOB) {
    const void* bytes = sqlite3_value_blob(arguments[0]);
    hmm_model_load_memory(bytes, (size_t)sqlite3_value_bytes(arguments[0]), &model, &error);
  } else if (sqlite3_value_type(arguments[0]) != SQLITE_NULL) {
    hmm_model_load(path_of(arguments[0]), &model, &error);
  }
  if (error.status != HMM_OK || !connection_use_model(sqlite3_user_data(context), model, &error)) {
    report(context, error.message);
  }
}

static void use_dictionary(sqlite3_context* context, int count, sqlite3_value** arguments) {
  (void)count;
  hmm_dictionary* dictionary = NULL;
  hmm_error error;
  if (hmm_dictionary_load(path_of(arguments[0]), &dictionary, &error) != HMM_OK ||
      !connection_use_dictionary(sqlite3_user_data(context), dictionary, &error)) {
    report(context, error.message);
  }
}

static void use_words(sqlite3_context* context, int count, sqlite3_value** arguments) {
  (void)count;
  const char* text = (const char*)sqlite3_value_text(arguments[0]);
  const size_t length = (size_t)sqlite3_value_bytes(arguments[0]);
  hmm_dictionary* dictionary = NULL;
  hmm_error error;
  if (hmm_dictionary_load_memory(text, length, &dictionary, &error) != HMM_OK ||
      !connection_use_dictionary(sqlite3_user_data(context), dictionary, &error)) {
    report(context, error.message);
  }
}

int register_functions(sqlite3* db, connection* self) {
  /* A view or trigger in a database from elsewhere must not read files or change the connection. */
  static const struct {
    const char* name;
    int arguments;
    int flags;
    void (*body)(sqlite3_context*, int, sqlite3_value**);
  } functions[] = {
      {"hmm_query", 1, SQLITE_INNOCUOUS, query},
      {"hmm_query", 2, SQLITE_INNOCUOUS, query},
      {"hmm_use_model", 1, SQLITE_DIRECTONLY, use_model},
      {"hmm_use_dictionary", 1, SQLITE_DIRECTONLY, use_dictionary},
      {"hmm_use_words", 1, SQLITE_DIRECTONLY, use_words},
  };
  int code = SQLITE_OK;
  for (size_t i = 0; code == SQLITE_OK && i < sizeof functions / sizeof *functions; ++i) {
    code = sqlite3_create_function_v2(db, functions[i].name, functions[i].arguments,
                                      SQLITE_UTF8 | functions[i].flags, connection_share(self),
                                      functions[i].body, NULL, NULL, connection_release);
  }
  return code;
}
