/* libhmm for SQLite: the FTS5 tokenizer `hmm`, and SQL functions for queries and user words.
 *
 * SPDX-License-Identifier: Apache-2.0
 */
#ifndef HMM_SQLITE_H
#define HMM_SQLITE_H

#include <sqlite3.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Adds them to a connection. In a program that links libhmm_sqlite_static.a, call this with a NULL
 * `api`, or give it to sqlite3_auto_extension. Free a message with sqlite3_free; `message` may be
 * NULL. */
int sqlite3_hmmsqlite_init(sqlite3* db, char** message, const sqlite3_api_routines* api);

#ifdef __cplusplus
}
#endif

#endif /* HMM_SQLITE_H */
