/* The dictionary that turns a token into the library's term. By default it is a filter, like
 * unaccent: the term goes on to the next dictionary, which may stem it or drop it as a stop word.
 */
#include <postgres.h>
/* postgres.h must come first. */
#include <commands/defrem.h>
#include <fmgr.h>
#include <mb/pg_wchar.h>
#include <tsearch/ts_public.h>
#include <tsearch/ts_type.h>

#include "session.h"

typedef struct fold_options {
  bool simplify;
  bool filter;
} fold_options;

PG_FUNCTION_INFO_V1(hmm_pg_fold_init);
Datum hmm_pg_fold_init(PG_FUNCTION_ARGS) {
  require_utf8();
  fold_options* options = palloc(sizeof *options);
  *options = (fold_options){.filter = true};
  const List* settings = (List*)PG_GETARG_POINTER(0);
  for (int i = 0; i < list_length(settings); ++i) {
    DefElem* setting = list_nth(settings, i);
    if (strcmp(setting->defname, "simplify") == 0) {
      options->simplify = defGetBoolean(setting);
    } else if (strcmp(setting->defname, "filter") == 0) {
      options->filter = defGetBoolean(setting);
    } else {
      ereport(ERROR,
              (errcode(ERRCODE_INVALID_PARAMETER_VALUE),
               errmsg("hmm_fold's options are simplify and filter, not \"%s\"", setting->defname)));
    }
  }
  PG_RETURN_POINTER(options);
}

/* NULL for text without units. Words cover all of the text. */
static char* term_of(const char* text, int text_length, bool simplify) {
  const token_form form = recall_form(text, text_length);
  if (form == kNoUnits) return NULL;
  if (form == kOwnTerm && !simplify) return pnstrdup(text, text_length);

  const hmm_text_options options = {.flags = simplify ? HMM_TEXT_SIMPLIFY : 0};
  token_reader reader = session_reader(options, text, text_length);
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
  if (has_units) return term;
  pfree(term);
  return NULL;
}

PG_FUNCTION_INFO_V1(hmm_pg_fold);
Datum hmm_pg_fold(PG_FUNCTION_ARGS) {
  const fold_options* options = (fold_options*)PG_GETARG_POINTER(0);
  char* term = term_of(PG_GETARG_POINTER(1), PG_GETARG_INT32(2), options->simplify);
  /* Unlike a stop word, a token that no dictionary knows takes no position. */
  if (term == NULL) PG_RETURN_POINTER(NULL);
  TSLexeme* lexemes = palloc0(2 * sizeof *lexemes);
  lexemes[0] = (TSLexeme){.flags = options->filter ? TSL_FILTER : 0, .lexeme = term};
  PG_RETURN_POINTER(lexemes);
}
