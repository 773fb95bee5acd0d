#pragma once

#include <hmm/hmm.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

/* The last argument of every call. */
extern hmm_error last_error;

/* Each ends the program if what it is given is not so. */
void require(int condition, const char* what);
void ok(hmm_status status);

/* Zeroed memory. */
void* allocate(size_t count, size_t size);

/* Numbers that depend on no library, so that they are the same everywhere and for ever. */
uint32_t random_below(uint64_t* state, uint32_t limit);
double random_between(uint64_t* state, double low, double high);

/* FNV-1a, to stand for output that is too long to print. */
uint32_t digest(const void* bytes, size_t length);

hmm_model* load(const char* path);
void save_and_free(hmm_model* model, const char* path);
void print_fingerprint(const hmm_model* model);
