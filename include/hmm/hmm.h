/* libhmm: hidden Markov models, Chinese word segmentation and part-of-speech tagging.
 *
 * This header is the whole ABI (C99) and its reference manual.
 *
 *     hmm_model* model;
 *     hmm_error error;
 *     int32_t seen[3] = {0, 1, 2}, path[3];
 *     if (hmm_model_load("weather.json", &model, &error) != HMM_OK ||
 *         hmm_viterbi(model, HMM_INT32, seen, 3, path, NULL, NULL, &error) != HMM_OK)
 *       puts(error.message);
 *     hmm_model_free(model);
 *
 * Errors.   A call that can fail returns a status, and its last argument, which may be NULL,
 *           receives the message. On failure a handle result is set to NULL, and other results are
 *           unspecified unless the call says more. Later releases may add statuses. Nothing throws,
 *           prints, aborts or keeps global state that changes, and no result depends on the locale.
 * Handles.  Each has a _free function that accepts NULL. A handle keeps alive what it needs, so
 *           handles may be freed in any order. No call keeps a pointer that it was given.
 * Threads.  A handle passed as const may be used by any number of threads at once, without a lock.
 *           One passed without const serves one call at a time.
 * Structs.  One that starts with `size` only grows. Zero it and set `size` to its sizeof:
 *           `hmm_fit_options options = {.size = sizeof options};`. A zero field means its default,
 *           and a NULL options pointer means all defaults. An older library refuses a newer option
 *           that is set, with HMM_ERROR_VERSION, and gives 0 for a newer result.
 * Buffers.  Results go to the caller's memory. Where their size is not known ahead, the call takes
 *           a capacity and always reports the size needed; if that is more, the status is
 *           HMM_ERROR_BUFFER_TOO_SMALL. A pointer to zero elements may be NULL. Arrays are aligned
 *           for their type, and a result overlaps no other argument.
 * Batches.  `count` items lie end to end in one array, and `offsets` has count + 1 entries that
 *           never decrease and start at 0: item i is [offsets[i], offsets[i + 1]).
 * Numbers.  Logarithms are natural. Matrices are row-major. States and symbols count from 0.
 *           A seed fixes a call's draws within one release.
 * Strings.  Paths, names and messages are UTF-8, on Windows too. A returned string belongs to the
 *           handle that it came from.
 *
 * SPDX-License-Identifier: Apache-2.0
 */
#ifndef HMM_HMM_H
#define HMM_HMM_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define HMM_API __attribute__((visibility("default")))
#else
#define HMM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version, limits and errors -------------------------------------------------------------- */

#define HMM_VERSION_MAJOR 0
#define HMM_VERSION_MINOR 1
#define HMM_VERSION_PATCH 0

/* The loaded library's version, as "major.minor.patch". */
HMM_API const char* hmm_version(void);

/* The instruction set that the kernels use on this processor, such as "AVX2". */
HMM_API const char* hmm_simd_target(void);

/* Input past a limit is refused with HMM_ERROR_LIMIT before any work is done. */
enum {
  HMM_MAX_STATES = 8192,
  HMM_MAX_SYMBOLS = 16777216,
  HMM_MAX_FEATURES = 4096,
  HMM_MAX_COMPONENTS = 4096,
  HMM_MAX_PARAMETERS = 268435456,  /* values in one parameter array */
  HMM_MAX_STEPS = 2147483647,      /* steps in one sequence */
  HMM_MAX_TEXT_LENGTH = 2147483647 /* code units in one call; stream longer text */
};

/* These numbers never change. */
typedef int32_t hmm_status;
enum {
  HMM_OK = 0,
  HMM_ERROR_ARGUMENT = 1,         /* NULL, an unknown option, a call out of order */
  HMM_ERROR_MODEL = 2,            /* parameters that make no model: a row that sums to 1.4, NaN */
  HMM_ERROR_DATA = 3,             /* a symbol out of range, a bad dictionary or corpus line */
  HMM_ERROR_IMPOSSIBLE = 4,       /* no path of the model can produce the sequence */
  HMM_ERROR_BUFFER_TOO_SMALL = 5, /* the size needed has been reported */
  HMM_ERROR_IO = 6,               /* a file cannot be read or written */
  HMM_ERROR_FORMAT = 7,           /* a file is truncated, altered or not a model */
  HMM_ERROR_VERSION = 8,          /* a file or an option needs a newer libhmm */
  HMM_ERROR_LIMIT = 9,            /* input is past a stated limit */
  HMM_ERROR_MEMORY = 10,
  HMM_ERROR_CANCELLED = 11,   /* by the progress function */
  HMM_ERROR_UNSUPPORTED = 12, /* this kind of model, or this build, cannot do that */
  HMM_ERROR_INTERNAL = 13     /* a fault in libhmm: please report it */
};

/* Lives in the caller's memory and needs no set-up. Only a call that fails writes to it. */
typedef struct hmm_error {
  hmm_status status;
  char message[508]; /* valid UTF-8, NUL-terminated */
} hmm_error;

/* Scratch memory for any model, segmenter or tagger; keep one for each thread. It is optional
 * everywhere: with NULL a call allocates its own, and with one a warm call allocates nothing. */
typedef struct hmm_workspace hmm_workspace;
HMM_API hmm_status hmm_workspace_create(hmm_workspace** workspace, hmm_error* error);
HMM_API void hmm_workspace_free(hmm_workspace* workspace);

typedef struct hmm_progress {
  size_t size;
  uint32_t iteration; /* from 1 */
  double fraction;    /* of the most work that the call may do, from 0 to 1 */
  double objective;   /* the latest log-likelihood, or accuracy on the training data; else NaN */
} hmm_progress;

/* Long work calls this on the calling thread. Return 0 to go on, anything else to cancel.
 * It must return, not throw or jump, and leave the call's own arguments alone. */
typedef int (*hmm_progress_fn)(void* context, const hmm_progress* progress);

/* ---- Models ---------------------------------------------------------------------------------- */

/* An immutable model: a general HMM, or what a segmenter or a tagger is made from. */
typedef struct hmm_model hmm_model;

typedef int32_t hmm_model_kind;
enum { HMM_KIND_GENERAL = 0, HMM_KIND_SEGMENTER = 1, HMM_KIND_TAGGER = 2 };

typedef int32_t hmm_family;
enum {
  HMM_CATEGORICAL = 0,
  HMM_POISSON = 1,
  HMM_GAUSSIAN = 2,
  HMM_GAUSSIAN_MIXTURE = 3,
  HMM_EXTERNAL_SCORES = 4 /* a bare chain: the caller supplies score rows */
};

typedef int32_t hmm_covariance;
enum {
  HMM_COVARIANCE_DIAGONAL = 0,
  HMM_COVARIANCE_FULL = 1,
  HMM_COVARIANCE_SPHERICAL = 2,
  HMM_COVARIANCE_TIED = 3 /* one full matrix: for all states, or for each state's components */
};

/* Below, N is `states`, M `symbols`, D `features` and K `components`. */
typedef struct hmm_shape {
  size_t size;
  hmm_family family;
  hmm_covariance covariance; /* Gaussians and their mixtures */
  uint32_t states;
  uint32_t symbols;    /* categorical; else 0 */
  uint32_t features;   /* values in one observation: 1 if categorical; 0 is read as 1 */
  uint32_t components; /* mixtures; else 1; 0 is read as 1 */
} hmm_shape;

/* The arrays of a model, as plain probabilities. A zero forbids its step or symbol, for good. */
typedef int32_t hmm_parameter;
enum {
  HMM_START = 0,       /* N; uniform if not set */
  HMM_TRANSITIONS = 1, /* N x N, from the row's state to the column's */
  HMM_END = 2,         /* N stop probabilities, optional: each sums to 1 with its transition row */
  HMM_EMISSIONS = 3,   /* categorical: N x M */
  HMM_RATES = 4,       /* Poisson: N x D */
  HMM_MEANS = 5,       /* N x K x D */
  HMM_COVARIANCES = 6, /* diagonal N x K x D; full N x K x D x D; spherical N x K;
                          tied D x D, or N x D x D for mixtures */
  HMM_WEIGHTS = 7,     /* mixtures: N x K */
  /* Only for a builder that goes to training: the topology, as 0 (forbidden) or 1. */
  HMM_ALLOWED_START = 8,       /* N */
  HMM_ALLOWED_TRANSITIONS = 9, /* N x N */
  HMM_ALLOWED_END = 10         /* N; setting it asks for stop probabilities */
};

/* Names are distinct, not empty, and hold no NUL. Without names, things go by their numbers.
 * A symbol named "<unk>" stands for every name that the model lacks. */
typedef int32_t hmm_names;
enum { HMM_STATE_NAMES = 0, HMM_SYMBOL_NAMES = 1, HMM_FEATURE_NAMES = 2 };

typedef int32_t hmm_format;
enum { HMM_FORMAT_BINARY = 0, HMM_FORMAT_JSON = 1 /* general models only */ };

/* Loads a binary or JSON model. The file is read whole, so it may change afterwards. */
HMM_API hmm_status hmm_model_load(const char* path, hmm_model** model, hmm_error* error);
HMM_API hmm_status hmm_model_load_memory(const void* bytes, size_t length, hmm_model** model,
                                         hmm_error* error);

/* Opens the Chinese segmenter or tagger inside the library, in place: processes share its memory.
 * HMM_ERROR_UNSUPPORTED in a build without embedded models. */
HMM_API hmm_status hmm_model_load_builtin(hmm_model_kind kind, hmm_model** model, hmm_error* error);

/* Replaces the file in one step: after a failure or a crash, the old file is whole. */
HMM_API hmm_status hmm_model_save(const hmm_model* model, const char* path, hmm_format format,
                                  hmm_error* error);
HMM_API hmm_status hmm_model_save_memory(const hmm_model* model, hmm_format format, void* bytes,
                                         size_t capacity, size_t* length, hmm_error* error);

HMM_API void hmm_model_free(hmm_model* model);

typedef struct hmm_model_info {
  size_t size;
  const char* name;   /* "" if it has none */
  const char* notice; /* its sources and licence; "" if it has none */
  const char* method; /* segmenters and taggers: "context" or "counts"; else "" */
  hmm_model_kind kind;
  uint64_t fingerprint; /* of the model's binary form: the same on every platform */
} hmm_model_info;

HMM_API hmm_status hmm_model_get_info(const hmm_model* model, hmm_model_info* info,
                                      hmm_error* error);

/* From here to "Text", a model is a general HMM, or a segmenter trained by counting, which is one
 * too, with states B, M, E and S. Any other gives HMM_ERROR_UNSUPPORTED. */

HMM_API hmm_status hmm_model_get_shape(const hmm_model* model, hmm_shape* shape, hmm_error* error);

/* Copies one array out. `count` is 0 for an array that the model does not have. */
HMM_API hmm_status hmm_model_get(const hmm_model* model, hmm_parameter parameter, double* values,
                                 size_t capacity, size_t* count, hmm_error* error);

/* NULL if the model has no such names, or `index` is out of range. */
HMM_API const char* hmm_model_name(const hmm_model* model, hmm_names which, size_t index);

/* Turns a batch of `count` symbol names into numbers. A name that the model lacks becomes "<unk>"
 * if it has that, and is otherwise HMM_ERROR_DATA. */
HMM_API hmm_status hmm_model_encode(const hmm_model* model, const char* names,
                                    const uint64_t* offsets, size_t count, int32_t* symbols,
                                    hmm_error* error);

/* A discrete model in one call. `start` and `end` may be NULL. */
HMM_API hmm_status hmm_model_create_categorical(uint32_t states, uint32_t symbols,
                                                const double* start, const double* transitions,
                                                const double* end, const double* emissions,
                                                hmm_model** model, hmm_error* error);

/* A model in the making: a shape, with any of its arrays and names. Set them all and finish it, or
 * give it to hmm_fit or hmm_count, which learn the rest. */
typedef struct hmm_builder hmm_builder;

HMM_API hmm_status hmm_builder_create(const hmm_shape* shape, hmm_builder** builder,
                                      hmm_error* error);
HMM_API hmm_status hmm_builder_from_model(const hmm_model* model, hmm_builder** builder,
                                          hmm_error* error);
/* `count` must be the array's size, or 0 to unset it. */
HMM_API hmm_status hmm_builder_set(hmm_builder* builder, hmm_parameter parameter,
                                   const double* values, size_t count, hmm_error* error);
/* `names` is a batch, with one item for each state, symbol or feature. */
HMM_API hmm_status hmm_builder_set_names(hmm_builder* builder, hmm_names which, const char* names,
                                         const uint64_t* offsets, size_t count, hmm_error* error);
/* A row that is off 1 by rounding (0.33 three times) is normalised; one that is really off is
 * refused, by name and sum. The builder stays usable. */
HMM_API hmm_status hmm_builder_finish(const hmm_builder* builder, hmm_model** model,
                                      hmm_error* error);
HMM_API void hmm_builder_free(hmm_builder* builder);

/* ---- Inference ------------------------------------------------------------------------------- */

/* A sequence is `steps` observations of D values each, or `steps` rows of N scores.
 * Missing values are marginalised. An empty sequence succeeds, with log-probability 0.
 * Where no path can produce a sequence, hmm_forward, hmm_path_log_probability and hmm_table give
 * -infinity, and the others HMM_ERROR_IMPOSSIBLE with the first impossible step. A probability
 * includes the stop, if the model has stop probabilities. Ties go to the lowest state. */
typedef int32_t hmm_data_type;
enum {
  HMM_INT32 = 0,          /* symbols, or Poisson counts; HMM_MISSING for a missing value */
  HMM_FLOAT32 = 1,        /* real values, or Poisson counts; NaN for a missing value */
  HMM_FLOAT64 = 2,        /* the same, as double */
  HMM_SCORES_FLOAT32 = 3, /* log P(observation | state) for each state, in place of the model's */
  HMM_SCORES_FLOAT64 = 4  /* the same, as double */
};
enum { HMM_MISSING = -1 };

/* The most likely path (`steps` states) and, unless NULL, log P(path, observations). */
HMM_API hmm_status hmm_viterbi(const hmm_model* model, hmm_data_type type, const void* data,
                               size_t steps, int32_t* path, double* log_probability,
                               hmm_workspace* workspace, hmm_error* error);

/* log P(observations), in memory that does not grow with `steps`. */
HMM_API hmm_status hmm_forward(const hmm_model* model, hmm_data_type type, const void* data,
                               size_t steps, double* log_likelihood, hmm_workspace* workspace,
                               hmm_error* error);

/* P(state at t | observations), `steps` x N, and, unless NULL, log P(observations). */
HMM_API hmm_status hmm_posteriors(const hmm_model* model, hmm_data_type type, const void* data,
                                  size_t steps, double* posteriors, double* log_likelihood,
                                  hmm_workspace* workspace, hmm_error* error);

/* The same three for a batch whose offsets count steps; short sequences run many at once.
 * Paths and posteriors lie as the steps do, and there is a log-probability for each sequence.
 * An impossible sequence gets -infinity, states of -1 and posteriors of 0: the others are still
 * complete, and, but for hmm_forward_batch, HMM_ERROR_IMPOSSIBLE names the first. */
HMM_API hmm_status hmm_viterbi_batch(const hmm_model* model, hmm_data_type type, const void* data,
                                     const uint64_t* offsets, size_t count, int32_t* paths,
                                     double* log_probabilities, hmm_workspace* workspace,
                                     hmm_error* error);
HMM_API hmm_status hmm_forward_batch(const hmm_model* model, hmm_data_type type, const void* data,
                                     const uint64_t* offsets, size_t count, double* log_likelihoods,
                                     hmm_workspace* workspace, hmm_error* error);
HMM_API hmm_status hmm_posteriors_batch(const hmm_model* model, hmm_data_type type,
                                        const void* data, const uint64_t* offsets, size_t count,
                                        double* posteriors, double* log_likelihoods,
                                        hmm_workspace* workspace, hmm_error* error);

/* P(state i at t, state j at t + 1 | observations): (steps - 1) x N x N. */
HMM_API hmm_status hmm_pair_posteriors(const hmm_model* model, hmm_data_type type, const void* data,
                                       size_t steps, double* posteriors, hmm_workspace* workspace,
                                       hmm_error* error);

/* Of the possible paths, the one with the most states right on average. */
HMM_API hmm_status hmm_posterior_decode(const hmm_model* model, hmm_data_type type,
                                        const void* data, size_t steps, int32_t* path,
                                        hmm_workspace* workspace, hmm_error* error);

/* Up to `wanted` paths, best first, `steps` states each, with their log-probabilities: both arrays
 * have room for `wanted`. `found` is less than `wanted` if fewer paths are possible. */
HMM_API hmm_status hmm_best_paths(const hmm_model* model, hmm_data_type type, const void* data,
                                  size_t steps, size_t wanted, int32_t* paths,
                                  double* log_probabilities, size_t* found,
                                  hmm_workspace* workspace, hmm_error* error);

/* log P(path, observations), or log P(path) if `data` is NULL. */
HMM_API hmm_status hmm_path_log_probability(const hmm_model* model, hmm_data_type type,
                                            const void* data, size_t steps, const int32_t* path,
                                            double* log_probability, hmm_workspace* workspace,
                                            hmm_error* error);

typedef int32_t hmm_table_kind;
enum {
  HMM_TABLE_VITERBI = 0, /* the best path to state i at t, with the observations up to t */
  HMM_TABLE_FORWARD = 1, /* P(observations up to t, state i at t) */
  HMM_TABLE_BACKWARD = 2 /* P(observations after t, and the stop if any | state i at t) */
};

/* A whole table of the textbook algorithm, as logarithms: `steps` x N. The first two kinds leave
 * the stop out. */
HMM_API hmm_status hmm_table(const hmm_model* model, hmm_table_kind kind, hmm_data_type type,
                             const void* data, size_t steps, double* table,
                             hmm_workspace* workspace, hmm_error* error);

/* Draws one sequence of `capacity` steps, or fewer if the model has stop probabilities and stops.
 * `data` has room for `capacity` x D values. It or `states` may be NULL. */
HMM_API hmm_status hmm_sample(const hmm_model* model, uint64_t seed, size_t capacity,
                              int32_t* states, hmm_data_type type, void* data, size_t* steps,
                              hmm_error* error);

/* Draws `count` paths of `steps` states each from P(path | observations). */
HMM_API hmm_status hmm_sample_paths(const hmm_model* model, hmm_data_type type, const void* data,
                                    size_t steps, uint64_t seed, size_t count, int32_t* paths,
                                    hmm_workspace* workspace, hmm_error* error);

/* The long-run share of time in each of the N states, from the model's start. A chain that stops
 * is taken to start again. */
HMM_API hmm_status hmm_stationary(const hmm_model* model, double* distribution, hmm_error* error);

/* ---- Online inference ------------------------------------------------------------------------ */

/* One sequence that arrives piece by piece. */
typedef struct hmm_stream hmm_stream;

typedef int32_t hmm_stream_decoding;
enum {
  HMM_DECODE_NONE = 0,     /* filtering only, in constant memory */
  HMM_DECODE_EXACT = 1,    /* a state is given once all paths agree on it: hmm_viterbi's path */
  HMM_DECODE_FIXED_LAG = 2 /* at most `lag` steps late; what was given may rule out later steps */
};

typedef struct hmm_stream_options {
  size_t size;
  hmm_stream_decoding decoding;
  uint32_t lag;
} hmm_stream_options;

HMM_API hmm_status hmm_stream_create(const hmm_model* model, const hmm_stream_options* options,
                                     hmm_stream** stream, hmm_error* error);
/* Adds steps. After any failure, the stream is as it was before the call. */
HMM_API hmm_status hmm_stream_push(hmm_stream* stream, hmm_data_type type, const void* data,
                                   size_t steps, hmm_error* error);
/* P(state `ahead` steps after the latest | observations so far), N values: 0 filters, more
 * forecasts; before the first step, 0 and 1 both give the start. `log_likelihood` gets
 * log P(observations so far), without the stop. Either result may be NULL. */
HMM_API hmm_status hmm_stream_predict(const hmm_stream* stream, uint64_t ahead,
                                      double* distribution, double* log_likelihood,
                                      hmm_error* error);
/* Moves up to `capacity` of the decided states out, oldest first. */
HMM_API hmm_status hmm_stream_read(hmm_stream* stream, int32_t* states, size_t capacity,
                                   size_t* count, hmm_error* error);
/* Decides the remaining states, which can then be read, and starts a new sequence. If it fails, as
 * where no path can stop, it does neither. */
HMM_API hmm_status hmm_stream_finish(hmm_stream* stream, hmm_error* error);
/* Drops the sequence and all unread states: the stream is as new. Fails only for NULL. */
HMM_API hmm_status hmm_stream_reset(hmm_stream* stream, hmm_error* error);
HMM_API void hmm_stream_free(hmm_stream* stream);

/* ---- Training -------------------------------------------------------------------------------- */

typedef int32_t hmm_fit_method;
enum { HMM_FIT_BAUM_WELCH = 0, HMM_FIT_VITERBI = 1 };

typedef struct hmm_fit_options {
  size_t size;
  hmm_progress_fn progress;
  void* progress_context;
  uint64_t seed;
  double tolerance;        /* stop below this gain for each observation; negative: never */
  double variance_floor;   /* as a share of each feature's variance in the data, to which far
                              values such as a sentinel do not count */
  double start_prior;      /* a pseudo-count for each allowed start; default none */
  double transition_prior; /* the same for each allowed transition and stop */
  double emission_prior;   /* the same for each allowed symbol; for other families, pseudo-
                              observations like the data as a whole, for each state */
  hmm_fit_method method;
  uint32_t max_iterations; /* for each start */
  uint32_t starts;         /* default: several, or one if the builder's emissions are set */
  uint32_t threads;        /* default 1; the result has the same bits for any number */
  uint32_t frozen;         /* (1 << parameter) for each array that must stay as it was set */
  uint32_t reserved;
} hmm_fit_options;

/* How a fit went. */
typedef struct hmm_report hmm_report;

/* Learns a model from a batch of sequences. Arrays set in `builder` are the starting point, and
 * their zeros stay; the others start from the data. `labels` is NULL, or holds for each step its
 * state, or HMM_MISSING where that is not known. `report` may be NULL. */
HMM_API hmm_status hmm_fit(const hmm_builder* builder, hmm_data_type type, const void* data,
                           const uint64_t* offsets, size_t count, const int32_t* labels,
                           const hmm_fit_options* options, hmm_model** model, hmm_report** report,
                           hmm_error* error);

/* Estimates a model from sequences whose every state is known: P(j | i) = count(i to j) /
 * count(i to any), and so on. The priors smooth, but never open a forbidden step; a label that
 * takes one is HMM_ERROR_DATA. "<unk>" is counted once for each symbol that occurs only once. */
HMM_API hmm_status hmm_count(const hmm_builder* builder, hmm_data_type type, const void* data,
                             const uint64_t* offsets, size_t count, const int32_t* labels,
                             const hmm_fit_options* options, hmm_model** model, hmm_error* error);

typedef int32_t hmm_stop_reason;
enum { HMM_STOP_CONVERGED = 0, HMM_STOP_ITERATION_LIMIT = 1 };

/* Its pointers belong to the report. */
typedef struct hmm_fit_summary {
  size_t size;
  const double* history; /* the objective (log-likelihood, plus the priors' term) of the best
                            start: at first, and after each iteration. It never falls. */
  size_t history_length;
  const int32_t* starved_states; /* had too little data, and kept their parameters */
  size_t starved_count;
  hmm_stop_reason stop_reason;
  double log_likelihood; /* of the returned model */
  double aic;
  double bic;
  uint64_t free_parameters;
} hmm_fit_summary;

HMM_API hmm_status hmm_report_get(const hmm_report* report, hmm_fit_summary* summary,
                                  hmm_error* error);
HMM_API void hmm_report_free(hmm_report* report);

/* Expected counts under one model: a training iteration in parts, for data that is larger than
 * memory or spread over machines. Add all the data, merge, update, and repeat with the new model.
 */
typedef struct hmm_statistics hmm_statistics;

HMM_API hmm_status hmm_statistics_create(const hmm_model* model, hmm_statistics** statistics,
                                         hmm_error* error);
/* Uses the options' method, threads and progress. After a failure, nothing has been added. */
HMM_API hmm_status hmm_statistics_add(hmm_statistics* statistics, hmm_data_type type,
                                      const void* data, const uint64_t* offsets, size_t count,
                                      const int32_t* labels, const hmm_fit_options* options,
                                      hmm_error* error);
/* Both must come from the same model. */
HMM_API hmm_status hmm_statistics_merge(hmm_statistics* statistics, const hmm_statistics* other,
                                        hmm_error* error);
/* The log-likelihood and the number of steps of all that was added; either may be NULL. */
HMM_API hmm_status hmm_statistics_totals(const hmm_statistics* statistics, double* log_likelihood,
                                         uint64_t* steps, hmm_error* error);
/* The next model. Uses the options' priors, floor and frozen arrays. */
HMM_API hmm_status hmm_statistics_update(const hmm_statistics* statistics,
                                         const hmm_fit_options* options, hmm_model** model,
                                         hmm_error* error);
HMM_API hmm_status hmm_statistics_save_memory(const hmm_statistics* statistics, void* bytes,
                                              size_t capacity, size_t* length, hmm_error* error);
/* `model` must be the one that they were gathered under. */
HMM_API hmm_status hmm_statistics_load_memory(const hmm_model* model, const void* bytes,
                                              size_t length, hmm_statistics** statistics,
                                              hmm_error* error);
HMM_API void hmm_statistics_free(hmm_statistics* statistics);

/* ---- Text: segmenting ------------------------------------------------------------------------ */

/* User words, in UTF-8, one to a line: `word [frequency] [tag]`, with tabs between the fields if
 * the word holds spaces. docs/dictionaries.md has the rest. A bad line is reported by number. */
typedef struct hmm_dictionary hmm_dictionary;

HMM_API hmm_status hmm_dictionary_load(const char* path, hmm_dictionary** dictionary,
                                       hmm_error* error);
HMM_API hmm_status hmm_dictionary_load_memory(const char* text, size_t length,
                                              hmm_dictionary** dictionary, hmm_error* error);
HMM_API void hmm_dictionary_free(hmm_dictionary* dictionary);

/* A model with a dictionary. It is immutable and cheap: to reload words, make another and swap. */
typedef struct hmm_segmenter hmm_segmenter;

/* A NULL `model` is the embedded one; `dictionary` may be NULL. */
HMM_API hmm_status hmm_segmenter_create(const hmm_model* model, const hmm_dictionary* dictionary,
                                        hmm_segmenter** segmenter, hmm_error* error);
HMM_API void hmm_segmenter_free(hmm_segmenter* segmenter);

typedef int32_t hmm_encoding;
enum { HMM_UTF8 = 0, HMM_UTF16 = 1 /* uint16_t, in the machine's byte order */ };

/* A unit is the smallest thing that can be searched for: one Han character, one run of letters and
 * digits (KX350, 8.7), or one emoji. Blanks and punctuation are not units and take no position.
 *
 * The phrase promise: any stretch of whole units copied from a document that was analysed by
 * HMM_MODE_INDEX finds it as an exact phrase, when analysed by HMM_MODE_UNITS, or by
 * HMM_MODE_QUERY with the same model and dictionary. */
typedef int32_t hmm_mode;
enum {
  HMM_MODE_WORDS = 0, /* the best path: covers the text exactly once, blanks and all */
  HMM_MODE_UNITS = 1, /* each unit */
  HMM_MODE_INDEX = 2, /* each unit, and the words that start there */
  HMM_MODE_QUERY = 3  /* words where HMM_MODE_INDEX is sure to hold them, else units */
};

enum {
  /* Terms have traditional characters folded to simplified. */
  HMM_TEXT_SIMPLIFY = 1,
  /* HMM_MODE_INDEX leaves out single characters inside words: a smaller index, without the
   * phrase promise. */
  HMM_TEXT_OMIT_CHARACTERS = 2,
  /* Streaming: more text follows. The call stops at the last safe break and reports what it
   * consumed; pass the rest again, with the next chunk after it, and leave the flag off at the end.
   * The tokens are those of one call, wherever the chunks are cut. Less than HMM_TEXT_WINDOW code
   * units are ever left, so a buffer of that size always advances. Not for batches. */
  HMM_TEXT_CONTINUES = 4,
  /* HMM_MODE_INDEX also gives each two adjacent Han characters, and HMM_MODE_QUERY gives those
   * pairs for a word that the index may lack: unknown names rank better, in a larger index.
   * Set it on both sides. */
  HMM_TEXT_PAIRS = 8
};
enum { HMM_TEXT_WINDOW = 32768 };

typedef struct hmm_text_options {
  size_t size;
  hmm_encoding encoding;
  hmm_mode mode;
  uint32_t flags; /* HMM_TEXT_... */
  uint32_t reserved;
} hmm_text_options;

enum {
  HMM_TOKEN_WORD = 0,        /* Han characters, or a dictionary word of mixed kinds */
  HMM_TOKEN_LETTERS = 1,     /* a run of letters, perhaps with digits */
  HMM_TOKEN_NUMBER = 2,      /* a run of digits */
  HMM_TOKEN_EMOJI = 3,       /* one emoji sequence */
  HMM_TOKEN_PUNCTUATION = 4, /* this and the later kinds hold no unit */
  HMM_TOKEN_BLANK = 5,
  HMM_TOKEN_INVALID = 6 /* malformed bytes, a lone surrogate or NUL */
};
enum { HMM_NO_TAG = -1 };

/* Offsets and lengths count the text's own code units, from the start of that text.
 * A token's term is its NFKC case-folded form, in the text's encoding. Most terms equal the text;
 * the others are in the call's term buffer. A token has at most 255 code points.
 * This struct never changes. */
typedef struct hmm_token {
  uint32_t start;
  uint32_t end;
  uint32_t position;    /* the number of units before it */
  uint32_t term_start;  /* in the term buffer */
  uint16_t term_length; /* 0: the term is text[start, end) */
  uint16_t span;        /* the number of units in it */
  int16_t tag;          /* see hmm_tag; else HMM_NO_TAG */
  uint16_t kind;        /* HMM_TOKEN_... */
} hmm_token;

typedef struct hmm_text_result {
  size_t size;
  size_t tokens;     /* written, or needed */
  size_t term_units; /* code units of the term buffer: written, or needed */
  size_t consumed;   /* code units of the text: all, unless HMM_TEXT_CONTINUES */
  size_t positions;  /* units in what was consumed */
} hmm_text_result;

/* Tokens come in order of their starts. Any text is accepted, malformed text too, in linear time.
 * `length` and `term_capacity` count code units. If no terms are wanted, pass NULL for `terms` and
 * HMM_NO_TERMS for its capacity: every term_length is then 0. */
#define HMM_NO_TERMS SIZE_MAX
HMM_API hmm_status hmm_segment(const hmm_segmenter* segmenter, const void* text, size_t length,
                               const hmm_text_options* options, hmm_token* tokens,
                               size_t token_capacity, void* terms, size_t term_capacity,
                               hmm_text_result* result, hmm_workspace* workspace, hmm_error* error);

/* The same for a batch of texts. `token_offsets` gets count + 1 entries, which make `tokens` a
 * batch too. Each text's offsets and positions start from 0; the term buffer is shared. */
HMM_API hmm_status hmm_segment_batch(const hmm_segmenter* segmenter, const void* text,
                                     const uint64_t* offsets, size_t count,
                                     const hmm_text_options* options, hmm_token* tokens,
                                     size_t token_capacity, uint64_t* token_offsets, void* terms,
                                     size_t term_capacity, hmm_text_result* result,
                                     hmm_workspace* workspace, hmm_error* error);

/* Store this with an index: it changes whenever the tokens under these options could (another
 * model, other words, new rules in libhmm), and is the same on every platform and encoding. */
HMM_API hmm_status hmm_segmenter_fingerprint(const hmm_segmenter* segmenter,
                                             const hmm_text_options* options, uint64_t* fingerprint,
                                             hmm_error* error);

/* ---- Text: tagging --------------------------------------------------------------------------- */

typedef struct hmm_tagger hmm_tagger;

/* A NULL `model` is the embedded Chinese one, with Universal Dependencies tags. `segmenter` cuts
 * raw text, and its dictionary's tags are respected; NULL is the embedded one, if there is one. */
HMM_API hmm_status hmm_tagger_create(const hmm_model* model, const hmm_segmenter* segmenter,
                                     hmm_tagger** tagger, hmm_error* error);
HMM_API void hmm_tagger_free(hmm_tagger* tagger);

/* The model's tags, then those of the segmenter's dictionary that match none of them. */
HMM_API size_t hmm_tagger_tag_count(const hmm_tagger* tagger);
/* NULL if `tag` is out of range. */
HMM_API const char* hmm_tagger_tag_name(const hmm_tagger* tagger, int32_t tag);

/* Exactly hmm_segment's tokens, with tags; blanks have none. In the search modes a token has the
 * tag of the word on the best path that holds its first unit. Unless NULL, `confidences` has room
 * for `token_capacity` values, and gets each tag's probability. */
HMM_API hmm_status hmm_tag(const hmm_tagger* tagger, const void* text, size_t length,
                           const hmm_text_options* options, hmm_token* tokens, float* confidences,
                           size_t token_capacity, void* terms, size_t term_capacity,
                           hmm_text_result* result, hmm_workspace* workspace, hmm_error* error);

/* Tags words that are already split. `text` is a batch of `word_count` words, and the words are a
 * batch of `sentence_count` sentences, or one sentence if `sentence_offsets` is NULL.
 * `tags` and, unless NULL, `confidences` get a value for each word. A word that is a tagged entry
 * of the dictionary gets that tag. */
HMM_API hmm_status hmm_tag_words(const hmm_tagger* tagger, hmm_encoding encoding, const void* text,
                                 const uint64_t* word_offsets, size_t word_count,
                                 const uint64_t* sentence_offsets, size_t sentence_count,
                                 int32_t* tags, float* confidences, hmm_workspace* workspace,
                                 hmm_error* error);

/* ---- Text: training and evaluation ----------------------------------------------------------- */

/* Sentences and word lists, gathered from UTF-8 files. */
typedef struct hmm_corpus hmm_corpus;

typedef int32_t hmm_source_format;
enum {
  HMM_SOURCE_SENTENCES = 0,      /* one of the next three, told from the content */
  HMM_SOURCE_SPACED = 1,         /* a sentence a line, with blanks between words */
  HMM_SOURCE_TAGGED = 2,         /* the same, as word/tag */
  HMM_SOURCE_CONLLU = 3,         /* universaldependencies.org/format.html */
  HMM_SOURCE_UNLABELLED = 4,     /* for a tagger: spaced words without tags */
  HMM_SOURCE_WORD_LIST = 5,      /* `word [frequency] [tag]` */
  HMM_SOURCE_TAG_DICTIONARY = 6, /* `word tag...`: the tags that a word may have */
  HMM_SOURCE_CHARACTER_MAP = 7   /* `traditional simplified`, a character of each */
};

enum {
  HMM_SOURCE_XPOS = 1,     /* CoNLL-U: read the XPOS column, not UPOS */
  HMM_SOURCE_AUXILIARY = 2 /* follows another convention: learn from it, but not its cuts */
};

typedef struct hmm_source_options {
  size_t size;
  hmm_source_format format;
  uint32_t flags;
} hmm_source_options;

HMM_API hmm_status hmm_corpus_create(hmm_corpus** corpus, hmm_error* error);
/* A malformed line is reported by file and number, and then nothing has been added. */
HMM_API hmm_status hmm_corpus_add_file(hmm_corpus* corpus, const char* path,
                                       const hmm_source_options* options, hmm_error* error);
/* `name` stands for the file in messages, and may be NULL. */
HMM_API hmm_status hmm_corpus_add_memory(hmm_corpus* corpus, const char* name, const char* text,
                                         size_t length, const hmm_source_options* options,
                                         hmm_error* error);
HMM_API void hmm_corpus_free(hmm_corpus* corpus);

typedef int32_t hmm_train_method;
enum {
  HMM_TRAIN_CONTEXT = 0, /* scores from the context, learned discriminatively */
  HMM_TRAIN_COUNTS = 1   /* the generative HMM; a tagger learns unlabelled text by Baum-Welch */
};

typedef struct hmm_train_options {
  size_t size;
  hmm_progress_fn progress;
  void* progress_context;
  uint64_t seed;
  hmm_train_method method;
  uint32_t iterations; /* passes over the corpus */
} hmm_train_options;

/* The same corpus, options and seed give the same model. `base` is NULL, or a context model to
 * continue from: a few hundred sentences adapt it to a domain. The new model keeps its notice. */
HMM_API hmm_status hmm_train_segmenter(const hmm_corpus* corpus, const hmm_model* base,
                                       const hmm_train_options* options, hmm_model** model,
                                       hmm_error* error);
HMM_API hmm_status hmm_train_tagger(const hmm_corpus* corpus, const hmm_model* base,
                                    const hmm_train_options* options, hmm_model** model,
                                    hmm_error* error);

/* The same model, of any kind, under a name and a notice of its sources. NULL keeps the old one. */
HMM_API hmm_status hmm_model_with_name(const hmm_model* model, const char* name, const char* notice,
                                       hmm_model** named, hmm_error* error);

/* Counts of words. Precision is correct / predicted; recall, and a tagger's accuracy, is
 * correct / gold. An unknown word is one that the model never saw in training; for a segmenter, a
 * Han word that its lexicon lacks. */
typedef struct hmm_evaluation {
  size_t size;
  uint64_t gold;
  uint64_t predicted;
  uint64_t correct;
  uint64_t unknown;
  uint64_t unknown_correct;
} hmm_evaluation;

HMM_API hmm_status hmm_evaluate_segmenter(const hmm_segmenter* segmenter, const hmm_corpus* gold,
                                          hmm_evaluation* evaluation, hmm_error* error);

/* Tags the gold words. Unless NULL, `confusions` gets tags x tags counts: a row for each gold tag,
 * a column for each predicted one. A gold tag that the tagger lacks is wrong, and in no row. */
HMM_API hmm_status hmm_evaluate_tagger(const hmm_tagger* tagger, const hmm_corpus* gold,
                                       hmm_evaluation* evaluation, uint64_t* confusions,
                                       hmm_error* error);

#ifdef __cplusplus
}
#endif

#endif /* HMM_HMM_H */
