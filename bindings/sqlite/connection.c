#include "connection.h"

#include <inttypes.h>
#include <stdio.h>

/* FTS5 deletes a row by cutting its text again, so other tokens would corrupt a table. The index
 * therefore holds units, which no dictionary or weight can change. This is the fingerprint of the
 * rules and character tables behind them: it defines the tokenizer `hmm`, in every release. */
#ifndef HMM_SQLITE_UNITS
#define HMM_SQLITE_UNITS 0x0a60a0a4f2a18887
#endif

static bool keeps_units(const hmm_segmenter* segmenter, hmm_error* error) {
  const hmm_text_options options = {
      .size = sizeof options, .mode = HMM_MODE_UNITS, .flags = HMM_TEXT_SIMPLIFY};
  uint64_t units = 0;
  if (hmm_segmenter_fingerprint(segmenter, &options, &units, error) != HMM_OK) return false;
  if (units == HMM_SQLITE_UNITS) return true;
  error->status = HMM_ERROR_MODEL;
  snprintf(error->message, sizeof error->message,
           "the model has other character tables than the tokenizer `hmm`, and would corrupt its "
           "tables. Use libhmm's own model, or build the extension with "
           "-DHMM_SQLITE_UNITS=0x%016" PRIx64
           " and run INSERT INTO t(t) VALUES('rebuild') on each table t before any other write",
           units);
  return false;
}

/* The first model serves the index too, for good. */
static bool start_index(connection* self, const hmm_model* model, hmm_error* error) {
  if (self->for_index != NULL) return true;
  hmm_segmenter* segmenter = NULL;
  if (hmm_segmenter_create(model, NULL, &segmenter, error) != HMM_OK) return false;
  if (!keeps_units(segmenter, error)) {
    hmm_segmenter_free(segmenter);
    return false;
  }
  self->for_index = segmenter;
  return true;
}

static bool cut_queries_by(connection* self, const hmm_model* model,
                           const hmm_dictionary* dictionary, hmm_error* error) {
  hmm_segmenter* segmenter = NULL;
  if (!start_index(self, model, error) ||
      hmm_segmenter_create(model, dictionary, &segmenter, error) != HMM_OK) {
    return false;
  }
  hmm_segmenter_free(self->for_queries);
  self->for_queries = segmenter;
  return true;
}

bool connection_use_model(connection* self, hmm_model* model, hmm_error* error) {
  const bool used = cut_queries_by(self, model, self->dictionary, error);
  hmm_model_free(used ? self->model : model);
  if (used) self->model = model;
  return used;
}

bool connection_use_dictionary(connection* self, hmm_dictionary* dictionary, hmm_error* error) {
  const bool used = cut_queries_by(self, self->model, dictionary, error);
  hmm_dictionary_free(used ? self->dictionary : dictionary);
  if (used) self->dictionary = dictionary;
  return used;
}

bool connection_open(connection** opened, hmm_error* error) {
  connection* self = sqlite3_malloc(sizeof *self);
  if (self == NULL) {
    *error = (hmm_error){HMM_ERROR_MEMORY, "out of memory"};
    return false;
  }
  *self = (connection){.owners = 1};
  /* A build without an embedded model waits for hmm_use_model(). */
  if (hmm_workspace_create(&self->workspace, error) != HMM_OK ||
      (!cut_queries_by(self, NULL, NULL, error) && error->status != HMM_ERROR_UNSUPPORTED)) {
    connection_release(self);
    return false;
  }
  *opened = self;
  return true;
}

connection* connection_share(connection* self) {
  ++self->owners;
  return self;
}

void connection_release(void* self) {
  connection* owned = self;
  if (--owned->owners > 0) return;
  hmm_workspace_free(owned->workspace);
  hmm_segmenter_free(owned->for_index);
  hmm_segmenter_free(owned->for_queries);
  hmm_model_free(owned->model);
  hmm_dictionary_free(owned->dictionary);
  sqlite3_free(owned);
}

static void* resize(void* memory, size_t bytes) { return sqlite3_realloc64(memory, bytes); }

token_reader connection_reader(const connection* self, const hmm_segmenter* segmenter,
                               hmm_text_options options, const char* text, int length) {
  return (token_reader){segmenter, self->workspace, options, resize, text, (size_t)length};
}
