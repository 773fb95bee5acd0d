\echo Use "CREATE EXTENSION hmm" to load this file. \quit

CREATE FUNCTION hmm_start_words(internal, int4) RETURNS internal
  AS 'MODULE_PATHNAME', 'hmm_pg_start_words' LANGUAGE C STRICT;
CREATE FUNCTION hmm_start_units(internal, int4) RETURNS internal
  AS 'MODULE_PATHNAME', 'hmm_pg_start_units' LANGUAGE C STRICT;
CREATE FUNCTION hmm_next_token(internal, internal, internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'hmm_pg_next_token' LANGUAGE C STRICT;
CREATE FUNCTION hmm_end(internal) RETURNS void
  AS 'MODULE_PATHNAME', 'hmm_pg_end' LANGUAGE C STRICT;
CREATE FUNCTION hmm_token_types(internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'hmm_pg_token_types' LANGUAGE C STRICT;
CREATE FUNCTION hmm_fold_init(internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'hmm_pg_fold_init' LANGUAGE C STRICT;
CREATE FUNCTION hmm_fold(internal, internal, internal, internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'hmm_pg_fold' LANGUAGE C STRICT;

CREATE FUNCTION hmm_fingerprint() RETURNS text
  AS 'MODULE_PATHNAME', 'hmm_pg_fingerprint' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION hmm_fingerprint() IS 'changes whenever the words of the parser hmm could';

CREATE TEXT SEARCH TEMPLATE hmm_fold (INIT = hmm_fold_init, LEXIZE = hmm_fold);
CREATE TEXT SEARCH DICTIONARY hmm_fold (TEMPLATE = hmm_fold);
COMMENT ON TEXT SEARCH DICTIONARY hmm_fold IS 'filter: NFKC case folding';
CREATE TEXT SEARCH DICTIONARY hmm_term (TEMPLATE = hmm_fold, FILTER = false);
COMMENT ON TEXT SEARCH DICTIONARY hmm_term IS 'hmm_fold as the last dictionary';
CREATE TEXT SEARCH DICTIONARY hmm_simplify (TEMPLATE = hmm_fold, SIMPLIFY = true);
COMMENT ON TEXT SEARCH DICTIONARY hmm_simplify IS 'filter: hmm_fold, and traditional to simplified';

CREATE TEXT SEARCH PARSER hmm (
  START = hmm_start_words, GETTOKEN = hmm_next_token, END = hmm_end, LEXTYPES = hmm_token_types,
  HEADLINE = pg_catalog.prsd_headline);
CREATE TEXT SEARCH CONFIGURATION hmm (PARSER = hmm);
COMMENT ON TEXT SEARCH CONFIGURATION hmm IS 'Chinese and mixed text, as words';
ALTER TEXT SEARCH CONFIGURATION hmm
  ADD MAPPING FOR word, letters, number, emoji WITH hmm_term;
ALTER TEXT SEARCH CONFIGURATION hmm ADD MAPPING FOR blank WITH hmm_fold;

CREATE TEXT SEARCH PARSER hmm_units (
  START = hmm_start_units, GETTOKEN = hmm_next_token, END = hmm_end, LEXTYPES = hmm_token_types,
  HEADLINE = pg_catalog.prsd_headline);
CREATE TEXT SEARCH CONFIGURATION hmm_units (PARSER = hmm_units);
COMMENT ON TEXT SEARCH CONFIGURATION hmm_units IS 'Chinese and mixed text, character by character';
ALTER TEXT SEARCH CONFIGURATION hmm_units
  ADD MAPPING FOR word, letters, number, emoji WITH hmm_term;
ALTER TEXT SEARCH CONFIGURATION hmm_units ADD MAPPING FOR blank WITH hmm_fold;
