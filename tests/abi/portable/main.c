/* Uses the C API, in C99 alone, and prints results that must be the same on every platform.
 *
 *   portable write      saves a file of each kind in the current folder
 *   portable read       opens those files and uses them
 *   portable exercise   covers each kernel size, training, errors, paths and the embedded models
 *   portable target     names the instruction set in use
 */
#include <stdio.h>
#include <string.h>

#include "general.h"
#include "support.h"
#include "text.h"

static void print_refusal(hmm_status status, hmm_status expected) {
  require(status == expected, "a call was not refused as it should be");
  printf("refused: %s\n", last_error.message);
}

/* Each refusal unwinds an exception through the runtime that is linked in. */
static void exercise_errors(void) {
  const double halves[] = {0.5, 0.5, 0.5, 0.5}, too_much[] = {0.7, 0.7, 0.5, 0.5};
  hmm_model* model;
  print_refusal(
      hmm_model_create_categorical(2, 2, NULL, too_much, NULL, halves, &model, &last_error),
      HMM_ERROR_MODEL);
  print_refusal(hmm_model_load_memory("{\"states\"", 9, &model, &last_error), HMM_ERROR_FORMAT);
  require(hmm_model_load("没有.hmm", &model, &last_error) == HMM_ERROR_IO &&
              strstr(last_error.message, "没有.hmm") != NULL,
          "a missing file is not named");
}

static void exercise_paths(void) {
  const char* path = "模型 𠮷.hmm";
  save_and_free(load("poisson.hmm"), path);
  save_and_free(load("mixture.hmm"), path);
  hmm_model* model = load(path);
  puts(path);
  print_fingerprint(model);
  hmm_model_free(model);
}

static void write_files(void) {
  write_general_files();
  write_text_files();
}

static void read_files(void) {
  read_general_files();
  read_text_files();
}

static void exercise(void) {
  write_files();
  read_files();
  exercise_general_models();
  exercise_embedded_models();
  exercise_errors();
  exercise_paths();
}

int main(int count, char** arguments) {
  const char* verb = count == 2 ? arguments[1] : "";
  if (strcmp(verb, "write") == 0) {
    write_files();
  } else if (strcmp(verb, "read") == 0) {
    read_files();
  } else if (strcmp(verb, "exercise") == 0) {
    exercise();
  } else {
    require(strcmp(verb, "target") == 0, "usage: portable write|read|exercise|target");
    puts(hmm_simd_target());
  }
  return 0;
}
