#include <hmm/hmm_sqlite.h>
#include <stdio.h>

static int print_row(void* context, int count, char** values, char** names) {
  (void)context, (void)count, (void)names;
  return puts(values[0]) < 0;
}

int main(void) {
  sqlite3_auto_extension((void (*)(void))sqlite3_hmmsqlite_init);
  sqlite3* db = NULL;
  int code = sqlite3_open(":memory:", &db);
  if (code == SQLITE_OK) {
    code = sqlite3_exec(db,
                        "CREATE VIRTUAL TABLE t USING fts5(body, tokenize = 'hmm');"
                        "INSERT INTO t VALUES ('我们在北京见面');"
                        "SELECT highlight(t, 0, '[', ']') FROM t(hmm_query('北京'));",
                        print_row, NULL, NULL);
  }
  if (code != SQLITE_OK) fprintf(stderr, "%s\n", sqlite3_errmsg(db));
  sqlite3_close(db);
  return code;
}
