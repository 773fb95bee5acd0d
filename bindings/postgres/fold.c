/* The dictionary that turns a token into the library's term. It is a filter, like unaccent: the
 * term goes on to the next dictionary, which may stem it or drop it as a stop word. */
#include <postgres.h>
/* postgres.h must come first. */
#include <commands/defrem.h>
#include <fmgr.h>
#include <mb/pg_wchar.h>
#include <tsearch/ts_public.h>
#include <tsearch/ts_type.h>

#include "session.h"

PG_FUNCTION_INFO_V1(hmm_pg_fold_init);
Datum hmm_pg_fold_init(PG_FUNCTION_ARGS) {
  require_utf8();
  hmm_text_options* options = palloc0(sizeof *options);
  const List* settings = (List*)PG_GETARG_POINTER(0);
  for (int i = 0; i < list_length(settings); ++i) {
    DefElem* setting = list_nth(settings, i);
    if (strcmp(setting->defname, "simplify") != 0) {
      ereport(ERROR, (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                      errmsg("hmm_fold's only option is simplify, not \"%s\"", setting->defname)));
    }
    options->flags = defGetBoolean(setting) ? HMM_TEXT_SIMPLIFY : 0;
  }
  PG_RETURN_POINTER(options);
}

/* A dictionary sees only a token's text, so it asks the library again. Words cover all of it. */
PG_FUNCTION_INFO_V1(hmm_pg_fold);
Datum hmm_pg_fold(PG_FUNCTION_ARGS) {
  const hmm_text_options* options = (hmm_text_options*)PG_GETARG_POINTER(0);
  token_reader reader = session_reader(*options, PG_GETARG_POINTER(1), PG_GETARG_INT32(2));
  char* term = palloc(1);
  size_t length = 0;
  bool has_units = false;
  text_token token;
  while (read_token(&reader, &token)) {
    term = repalloc(term, length + token.term_length + 1);
    memcpy(term + length, token.term, token.term_length);
    length += token.term_length;
    has_units |= token.has_units;
  }
  free_reader(&reader);
  /* Folding can lengthen a token past what a tsvector holds. */
  term[pg_mbcliplen(term, (int)length, MAXSTRLEN - 1)] = '\0';

  /* Unlike a stop word, a token that no dictionary knows takes no position. */
  if (!has_units) {
    pfree(term);
    PG_RETURN_POINTER(NULL);
  }
  TSLexeme* lexemes = palloc0(2 * sizeof *lexemes);
  lexemes[0] = (TSLexeme){.flags = TSL_FILTER, .lexeme = term};
  PG_RETURN_POINTER(lexemes);
}
