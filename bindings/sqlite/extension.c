/* The entry point, under the name that SQLite derives from the file's. */
#include "connection.h"

SQLITE_EXTENSION_INIT1

#ifdef SQLITE_CORE
#define ENTRY_POINT
#elif defined(_WIN32)
#define ENTRY_POINT __declspec(dllexport)
#else
#define ENTRY_POINT __attribute__((visibility("default")))
#endif

static int explain(int code, const char* reason, char** message) {
  if (message != NULL) *message = sqlite3_mprintf("hmm: %s", reason);
  return code;
}

static fts5_api* find_fts5(sqlite3* db) {
  fts5_api* fts5 = NULL;
  sqlite3_stmt* statement = NULL;
  if (sqlite3_prepare_v2(db, "SELECT fts5(?1)", -1, &statement, NULL) != SQLITE_OK) return NULL;
  sqlite3_bind_pointer(statement, 1, (void*)&fts5, "fts5_api_ptr", NULL);
  sqlite3_step(statement);
  sqlite3_finalize(statement);
  return fts5;
}

static bool is_loaded(fts5_api* fts5) {
  void* context = NULL;
  fts5_tokenizer methods;
  return fts5->xFindTokenizer(fts5, "hmm", &context, &methods) == SQLITE_OK;
}

ENTRY_POINT int sqlite3_hmmsqlite_init(sqlite3* db, char** message,
                                       const sqlite3_api_routines* api) {
  SQLITE_EXTENSION_INIT2(api)
  /* An older one would ignore SQLITE_DIRECTONLY. */
  if (sqlite3_libversion_number() < 3031000) {
    return explain(SQLITE_ERROR, "SQLite 3.31 or later is needed", message);
  }
  fts5_api* fts5 = find_fts5(db);
  if (fts5 == NULL) return explain(SQLITE_ERROR, "cannot reach this SQLite's FTS5", message);
  if (is_loaded(fts5)) return SQLITE_OK;

  connection* self = NULL;
  hmm_error error;
  if (!connection_open(&self, &error)) return explain(SQLITE_ERROR, error.message, message);
  int code = register_functions(db, self);
  if (code == SQLITE_OK) code = register_tokenizer(fts5, self);
  connection_release(self);
  return code == SQLITE_OK ? code : explain(code, sqlite3_errstr(code), message);
}
