/* The parsers. ts_headline joins their tokens, so those cover the text once, unchanged. */
#include <postgres.h>
/* postgres.h must come first. */
#include <fmgr.h>
#include <mb/pg_wchar.h>
#include <tsearch/ts_public.h>
#include <tsearch/ts_type.h>

#include "session.h"

/* The built-in headline function goes by the default parser's numbers: it counts no word for 12,
 * and gives no special treatment to 1 to 4. */
enum { kEnd = 0, kWord = 1, kLetters = 2, kNumber = 3, kEmoji = 4, kBlank = 12 };

typedef struct parser {
  token_reader reader;
  size_t given;     /* bytes of the text */
  text_token ahead; /* the next token with units; at the end, an empty one */
  bool has_ahead;
} parser;

static Datum start(FunctionCallInfo fcinfo, hmm_mode mode) {
  parser* self = palloc0(sizeof *self);
  self->reader =
      session_reader((hmm_text_options){.mode = mode}, PG_GETARG_POINTER(0), PG_GETARG_INT32(1));
  PG_RETURN_POINTER(self);
}

PG_FUNCTION_INFO_V1(hmm_pg_start_words);
Datum hmm_pg_start_words(PG_FUNCTION_ARGS) { return start(fcinfo, HMM_MODE_WORDS); }

PG_FUNCTION_INFO_V1(hmm_pg_start_units);
Datum hmm_pg_start_units(PG_FUNCTION_ARGS) { return start(fcinfo, HMM_MODE_UNITS); }

static void look_ahead(parser* self) {
  self->has_ahead = true;
  while (read_token(&self->reader, &self->ahead)) {
    if (self->ahead.has_units) return;
  }
  self->ahead = (text_token){.start = self->reader.length, .end = self->reader.length};
}

static int type_of(const text_token* token) {
  if (!token->has_units) return kEnd;
  switch (token->kind) {
    case HMM_TOKEN_LETTERS: return kLetters;
    case HMM_TOKEN_NUMBER: return kNumber;
    case HMM_TOKEN_EMOJI: return kEmoji;
    default: return kWord;
  }
}

PG_FUNCTION_INFO_V1(hmm_pg_next_token);
Datum hmm_pg_next_token(PG_FUNCTION_ARGS) {
  parser* self = (parser*)PG_GETARG_POINTER(0);
  const char** text = (const char**)PG_GETARG_POINTER(1);
  int* length = (int*)PG_GETARG_POINTER(2);
  if (!self->has_ahead) look_ahead(self);

  *text = self->reader.text + self->given;
  int type = kBlank;
  if (self->given < self->ahead.start) {
    /* PostgreSQL drops a token of MAXSTRLEN bytes, so a longer gap goes in pieces. */
    *length = pg_mbcliplen(*text, (int)(self->ahead.start - self->given), MAXSTRLEN - 1);
    remember_form(*text, *length, kNoUnits);
  } else {
    *length = (int)(self->ahead.end - self->ahead.start);
    type = type_of(&self->ahead);
    self->has_ahead = false;
    if (self->ahead.term == *text) remember_form(*text, *length, kOwnTerm);
  }
  self->given += *length;
  PG_RETURN_INT32(type);
}

PG_FUNCTION_INFO_V1(hmm_pg_end);
Datum hmm_pg_end(PG_FUNCTION_ARGS) {
  parser* self = (parser*)PG_GETARG_POINTER(0);
  free_reader(&self->reader);
  pfree(self);
  PG_RETURN_VOID();
}

PG_FUNCTION_INFO_V1(hmm_pg_token_types);
Datum hmm_pg_token_types(PG_FUNCTION_ARGS) {
  (void)fcinfo;
  static const LexDescr types[] = {
      {kWord, "word", "Han characters, or a dictionary word"},
      {kLetters, "letters", "Letters, perhaps with digits"},
      {kNumber, "number", "Digits"},
      {kEmoji, "emoji", "Emoji"},
      {kBlank, "blank", "Blanks and punctuation"},
      {kEnd},
  };
  /* ts_token_type frees the list's strings. */
  LexDescr* copy = palloc0(sizeof types);
  for (size_t i = 0; types[i].lexid != kEnd; ++i) {
    copy[i] = (LexDescr){types[i].lexid, pstrdup(types[i].alias), pstrdup(types[i].descr)};
  }
  PG_RETURN_POINTER(copy);
}
