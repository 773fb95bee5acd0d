#include "support.h"

#include <stdio.h>
#include <stdlib.h>

hmm_error last_error;

void require(int condition, const char* what) {
  if (condition) return;
  fflush(stdout);
  fprintf(stderr, "failed: %s\n", what);
  _Exit(1);
}

void ok(hmm_status status) { require(status == HMM_OK, last_error.message); }

void* allocate(size_t count, size_t size) {
  void* memory = calloc(count + 1, size);
  require(memory != NULL, "out of memory");
  return memory;
}

uint32_t random_below(uint64_t* state, uint32_t limit) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(((*state >> 32) * limit) >> 32);
}

double random_between(uint64_t* state, double low, double high) {
  /* With round bounds this is exact, whether or not the compiler fuses it. */
  return low + (high - low) * (random_below(state, 1 << 20) / 1048576.0);
}

uint32_t digest(const void* bytes, size_t length) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < length; ++i) hash = (hash ^ ((const uint8_t*)bytes)[i]) * 16777619U;
  return hash;
}

hmm_model* load(const char* path) {
  hmm_model* model;
  ok(hmm_model_load(path, &model, &last_error));
  return model;
}

void save_and_free(hmm_model* model, const char* path) {
  ok(hmm_model_save(model, path, HMM_FORMAT_BINARY, &last_error));
  hmm_model_free(model);
}

void print_fingerprint(const hmm_model* model) {
  hmm_model_info info = {.size = sizeof info};
  ok(hmm_model_get_info(model, &info, &last_error));
  printf("  fingerprint %016llx\n", (unsigned long long)info.fingerprint);
}
