#include <postgres.h>
/* postgres.h must come first. */
#include <access/xact.h>
#include <fmgr.h>
#include <mb/pg_wchar.h>
#include <miscadmin.h>
#include <sys/stat.h>
#include <utils/builtins.h>
#include <utils/guc.h>

#include "session.h"

PG_MODULE_MAGIC;

/* Changes whenever a file is written or replaced. */
typedef struct file_version {
  int64 device, inode, size, seconds, nanoseconds;
} file_version;

static char* model_path;
static char* dictionary_path;

static hmm_workspace* workspace;
static hmm_segmenter* segmenter;
static file_version loaded[2];  /* the model and the dictionary in `segmenter` */
static TimestampTz checked_for; /* the statement in which they were last compared; 0 for none */

/* The parser's latest token, if it is short and needs no folding. */
static struct {
  char text[32];
  int length; /* 0 for none */
  token_form form;
} latest;

static void raise_error(const hmm_error* error) {
  const int code =
      error->status == HMM_ERROR_MEMORY ? ERRCODE_OUT_OF_MEMORY : ERRCODE_CONFIG_FILE_ERROR;
  ereport(ERROR, (errcode(code), errmsg("hmm: %s", error->message)));
}

void require_utf8(void) {
  if (GetDatabaseEncoding() == PG_UTF8) return;
  ereport(ERROR,
          (errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
           errmsg("hmm needs a database in UTF8, but this one is in %s", GetDatabaseEncodingName()),
           errhint("Restore it into a database created with ENCODING 'UTF8'.")));
}

static bool is_set(const char* path) { return path != NULL && path[0] != '\0'; }

static file_version version_of(const char* setting, const char* path) {
  if (!is_set(path)) return (file_version){0};
  struct stat file;
  if (stat(path, &file) != 0) {
    ereport(ERROR,
            (errcode_for_file_access(), errmsg("%s: cannot read \"%s\": %m", setting, path)));
  }
  return (file_version){(int64)file.st_dev, (int64)file.st_ino, file.st_size, file.st_ctim.tv_sec,
                        file.st_ctim.tv_nsec};
}

static void load_segmenter(void) {
  hmm_model* model = NULL;
  hmm_dictionary* dictionary = NULL;
  hmm_segmenter* made = NULL;
  hmm_error error;
  const bool succeeded =
      (workspace != NULL || hmm_workspace_create(&workspace, &error) == HMM_OK) &&
      (!is_set(model_path) || hmm_model_load(model_path, &model, &error) == HMM_OK) &&
      (!is_set(dictionary_path) ||
       hmm_dictionary_load(dictionary_path, &dictionary, &error) == HMM_OK) &&
      hmm_segmenter_create(model, dictionary, &made, &error) == HMM_OK;
  hmm_model_free(model);
  hmm_dictionary_free(dictionary);
  if (!succeeded) raise_error(&error);
  hmm_segmenter_free(segmenter);
  segmenter = made;
  latest.length = 0;
}

/* Looks at the files once a statement, so that old and new connections agree after an edit. */
static const hmm_segmenter* current_segmenter(void) {
  const TimestampTz statement = GetCurrentStatementStartTimestamp();
  if (checked_for != 0 && checked_for == statement) return segmenter;
  require_utf8();
  const file_version now[2] = {version_of("hmm.model", model_path),
                               version_of("hmm.dictionary", dictionary_path)};
  if (segmenter == NULL || memcmp(now, loaded, sizeof now) != 0) {
    load_segmenter();
    memcpy(loaded, now, sizeof now);
  }
  checked_for = statement;
  return segmenter;
}

static void* resize(void* memory, size_t bytes) {
  return memory == NULL ? palloc(bytes) : repalloc(memory, bytes);
}

token_reader session_reader(hmm_text_options options, const char* text, int length) {
  const hmm_segmenter* current = current_segmenter();
  return (token_reader){current, workspace, options, resize, text, (size_t)length};
}

bool read_token(token_reader* reader, text_token* token) {
  CHECK_FOR_INTERRUPTS();
  reader->segmenter = segmenter; /* another reader may have replaced it since the last token */
  if (token_reader_next(reader, token)) return true;
  if (reader->error.status != HMM_OK) raise_error(&reader->error);
  return false;
}

void free_reader(token_reader* reader) {
  if (reader->memory != NULL) pfree(reader->memory);
}

void remember_form(const char* text, int length, token_form form) {
  latest.length = length <= (int)sizeof latest.text ? length : 0;
  latest.form = form;
  memcpy(latest.text, text, latest.length);
}

token_form recall_form(const char* text, int length) {
  current_segmenter(); /* a new one forgets */
  const bool same = length > 0 && length == latest.length && memcmp(text, latest.text, length) == 0;
  return same ? latest.form : kUnknownForm;
}

PG_FUNCTION_INFO_V1(hmm_pg_fingerprint);
Datum hmm_pg_fingerprint(PG_FUNCTION_ARGS) {
  (void)fcinfo;
  uint64_t fingerprint = 0;
  hmm_error error;
  if (hmm_segmenter_fingerprint(current_segmenter(), NULL, &fingerprint, &error) != HMM_OK) {
    raise_error(&error);
  }
  PG_RETURN_TEXT_P(cstring_to_text(psprintf("%016llx", (unsigned long long)fingerprint)));
}

static void on_new_path(const char* path, void* extra) {
  (void)path, (void)extra;
  checked_for = 0;
}

/* Only a superuser may set one: it names a file on the server, and indexes depend on it. */
static void define_path(const char* name, const char* description, char** path) {
  DefineCustomStringVariable(name, description, NULL, path, "", PGC_SUSET, 0, NULL, on_new_path,
                             NULL);
}

void _PG_init(void) {
  define_path("hmm.model", "The file of a segmenter model, in place of the embedded one.",
              &model_path);
  define_path("hmm.dictionary", "The file of user words.", &dictionary_path);
  MarkGUCPrefixReserved("hmm");
}
