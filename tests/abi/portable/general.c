#include "general.h"

#include <stdio.h>
#include <stdlib.h>

#include "support.h"

typedef struct Kind {
  const char* file;
  hmm_family family;
  hmm_covariance covariance;
  const char* statistics_file;
} Kind;

static const Kind kKinds[] = {
    {"categorical.hmm", HMM_CATEGORICAL, HMM_COVARIANCE_DIAGONAL, "categorical.statistics"},
    {"poisson.hmm", HMM_POISSON, HMM_COVARIANCE_DIAGONAL, "poisson.statistics"},
    {"gaussian-diagonal.hmm", HMM_GAUSSIAN, HMM_COVARIANCE_DIAGONAL, "gaussian.statistics"},
    {"gaussian-full.hmm", HMM_GAUSSIAN, HMM_COVARIANCE_FULL, NULL},
    {"gaussian-spherical.hmm", HMM_GAUSSIAN, HMM_COVARIANCE_SPHERICAL, NULL},
    {"gaussian-tied.hmm", HMM_GAUSSIAN, HMM_COVARIANCE_TIED, NULL},
    {"mixture.hmm", HMM_GAUSSIAN_MIXTURE, HMM_COVARIANCE_FULL, "mixture.statistics"},
    {"chain.hmm", HMM_EXTERNAL_SCORES, HMM_COVARIANCE_DIAGONAL, NULL},
};

/* The frozen results rest on these numbers and on make_data. */
enum { kSymbols = 5, kFeatures = 2, kComponents = 2, kSteps = 200, kSequences = 10 };
static const uint64_t kOffsets[kSequences + 1] = {0, 1, 9, 9, 30, 47, 80, 99, 130, 170, kSteps};

typedef struct Data {
  hmm_data_type type;
  void* values;
} Data;

static hmm_shape shape_of(const hmm_model* model) {
  hmm_shape shape = {.size = sizeof shape};
  ok(hmm_model_get_shape(model, &shape, &last_error));
  return shape;
}

static Data make_data(const hmm_model* model) {
  const hmm_shape shape = shape_of(model);
  const int whole = shape.family == HMM_CATEGORICAL || shape.family == HMM_POISSON;
  const int scores = shape.family == HMM_EXTERNAL_SCORES;
  const size_t count = (size_t)kSteps * (scores ? shape.states : shape.features);
  const hmm_data_type real = scores ? HMM_SCORES_FLOAT64 : HMM_FLOAT64;
  const Data data = {whole ? HMM_INT32 : real, allocate(count, sizeof(double))};
  uint64_t random = 1;
  for (size_t i = 0; i < count; ++i) {
    if (whole) {
      ((int32_t*)data.values)[i] = (int32_t)random_below(&random, kSymbols);
    } else {
      ((double*)data.values)[i] = random_between(&random, -6, 0);
    }
  }
  return data;
}

static void set_values(hmm_builder* builder, hmm_parameter parameter, size_t count, double low,
                       double high) {
  double* values = allocate(count, sizeof *values);
  uint64_t random = (uint64_t)parameter;
  for (size_t i = 0; i < count; ++i) values[i] = random_between(&random, low, high);
  ok(hmm_builder_set(builder, parameter, values, count, &last_error));
  free(values);
}

static void set_rows(hmm_builder* builder, hmm_parameter parameter, size_t rows, size_t columns,
                     double row_sum) {
  double* values = allocate(rows * columns, sizeof *values);
  uint64_t random = (uint64_t)parameter;
  for (double* row = values; row < values + rows * columns; row += columns) {
    double sum = 0;
    for (size_t i = 0; i < columns; ++i) sum += row[i] = random_between(&random, 0.125, 1);
    for (size_t i = 0; i < columns; ++i) row[i] *= row_sum / sum;
  }
  ok(hmm_builder_set(builder, parameter, values, rows * columns, &last_error));
  free(values);
}

static void set_matrices(hmm_builder* builder, size_t count) {
  double* values = allocate(count * 4, sizeof *values);
  uint64_t random = 1;
  for (double* matrix = values; matrix < values + count * 4; matrix += 4) {
    matrix[0] = random_between(&random, 1, 2);
    matrix[1] = matrix[2] = random_between(&random, -0.5, 0.5);
    matrix[3] = random_between(&random, 1, 2);
  }
  ok(hmm_builder_set(builder, HMM_COVARIANCES, values, count * 4, &last_error));
  free(values);
}

static void set_gaussians(hmm_builder* builder, hmm_covariance covariance, size_t count) {
  set_values(builder, HMM_MEANS, count * kFeatures, -6, 0);
  if (covariance == HMM_COVARIANCE_FULL || covariance == HMM_COVARIANCE_TIED) {
    set_matrices(builder, covariance == HMM_COVARIANCE_FULL ? count : 1);
  } else {
    const size_t width = covariance == HMM_COVARIANCE_DIAGONAL ? kFeatures : 1;
    set_values(builder, HMM_COVARIANCES, count * width, 1, 2);
  }
}

static hmm_model* make_model(const Kind* kind, uint32_t states) {
  const int categorical = kind->family == HMM_CATEGORICAL;
  const int mixture = kind->family == HMM_GAUSSIAN_MIXTURE;
  hmm_shape shape = {sizeof shape, kind->family, kind->covariance, states};
  shape.symbols = categorical ? kSymbols : 0;
  shape.features = categorical || kind->family == HMM_EXTERNAL_SCORES ? 1 : kFeatures;
  shape.components = mixture ? kComponents : 1;

  hmm_builder* builder;
  ok(hmm_builder_create(&shape, &builder, &last_error));
  set_rows(builder, HMM_START, 1, states, 1);
  set_rows(builder, HMM_TRANSITIONS, states, states, categorical ? 0.875 : 1);
  if (categorical) {
    const uint64_t offsets[kSymbols + 1] = {0, 3, 6, 9, 12, 15};
    ok(hmm_builder_set_names(builder, HMM_SYMBOL_NAMES, "金木水火土", offsets, kSymbols,
                             &last_error));
    set_values(builder, HMM_END, states, 0.125, 0.125);
    set_rows(builder, HMM_EMISSIONS, states, kSymbols, 1);
  }
  if (kind->family == HMM_POISSON) set_values(builder, HMM_RATES, states * kFeatures, 0.5, 4);
  if (mixture) set_rows(builder, HMM_WEIGHTS, states, kComponents, 1);
  if (mixture || kind->family == HMM_GAUSSIAN) {
    set_gaussians(builder, kind->covariance, states * shape.components);
  }
  hmm_model* model;
  ok(hmm_builder_finish(builder, &model, &last_error));
  hmm_builder_free(builder);
  return model;
}

static void print_inference(const hmm_model* model) {
  const Data data = make_data(model);
  const size_t states = shape_of(model).states;
  int32_t path[kSteps];
  double best, total, each[kSequences];
  double* posteriors = allocate(kSteps * states, sizeof *posteriors);

  ok(hmm_viterbi(model, data.type, data.values, kSteps, path, &best, NULL, &last_error));
  ok(hmm_forward(model, data.type, data.values, kSteps, &total, NULL, &last_error));
  ok(hmm_posteriors(model, data.type, data.values, kSteps, posteriors, NULL, NULL, &last_error));
  printf("  path %08x, best %.4f, total %.4f, posterior %.4f\n", digest(path, sizeof path), best,
         total, posteriors[kSteps / 2 * states]);

  ok(hmm_viterbi_batch(model, data.type, data.values, kOffsets, kSequences, path, NULL, NULL,
                       &last_error));
  ok(hmm_forward_batch(model, data.type, data.values, kOffsets, kSequences, each, NULL,
                       &last_error));
  printf("  batch paths %08x, last total %.4f\n", digest(path, sizeof path), each[kSequences - 1]);
  free(posteriors);
  free(data.values);
}

static void write_statistics(const hmm_model* model, const char* path) {
  const Data data = make_data(model);
  hmm_statistics* statistics;
  char bytes[1 << 14];
  size_t length;
  ok(hmm_statistics_create(model, &statistics, &last_error));
  ok(hmm_statistics_add(statistics, data.type, data.values, kOffsets, kSequences, NULL, NULL,
                        &last_error));
  ok(hmm_statistics_save_memory(statistics, bytes, sizeof bytes, &length, &last_error));
  FILE* file = fopen(path, "wb");
  require(file != NULL && fwrite(bytes, 1, length, file) == length && fclose(file) == 0, path);
  hmm_statistics_free(statistics);
  free(data.values);
}

static void read_statistics(const hmm_model* model, const char* path) {
  char bytes[1 << 14];
  FILE* file = fopen(path, "rb");
  require(file != NULL, path);
  const size_t length = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  hmm_statistics* statistics;
  hmm_model* next;
  double total;
  uint64_t steps;
  ok(hmm_statistics_load_memory(model, bytes, length, &statistics, &last_error));
  ok(hmm_statistics_totals(statistics, &total, &steps, &last_error));
  ok(hmm_statistics_update(statistics, NULL, &next, &last_error));
  printf("%s: %u steps, total %.4f, and the next model\n", path, (unsigned)steps, total);
  print_inference(next);
  hmm_model_free(next);
  hmm_statistics_free(statistics);
}

void write_general_files(void) {
  for (const Kind* kind = kKinds; kind < kKinds + COUNT(kKinds); ++kind) {
    hmm_model* model = make_model(kind, 3);
    if (kind == kKinds) ok(hmm_model_save(model, "categorical.json", HMM_FORMAT_JSON, &last_error));
    if (kind->statistics_file) write_statistics(model, kind->statistics_file);
    save_and_free(model, kind->file);
  }
}

void read_general_files(void) {
  for (const Kind* kind = kKinds; kind < kKinds + COUNT(kKinds); ++kind) {
    hmm_model* model = load(kind->file);
    puts(kind->file);
    print_fingerprint(model);
    print_inference(model);
    if (kind->statistics_file) read_statistics(model, kind->statistics_file);
    hmm_model_free(model);
  }
  hmm_model* model = load("categorical.json");
  printf("categorical.json: last symbol %s\n", hmm_model_name(model, HMM_SYMBOL_NAMES, 4));
  print_inference(model);
  hmm_model_free(model);
}

static void print_training(const hmm_model* model) {
  const Data data = make_data(model);
  const hmm_fit_options options = {
      .size = sizeof options, .tolerance = -1, .max_iterations = 3, .threads = 2};
  hmm_builder* builder;
  hmm_model* trained;
  double total;
  ok(hmm_builder_from_model(model, &builder, &last_error));
  ok(hmm_fit(builder, data.type, data.values, kOffsets, kSequences, NULL, &options, &trained, NULL,
             &last_error));
  ok(hmm_forward(trained, data.type, data.values, kSteps, &total, NULL, &last_error));
  printf("  trained total %.3f\n", total);
  hmm_model_free(trained);
  hmm_builder_free(builder);
  free(data.values);
}

static void print_sample(const hmm_model* model) {
  int32_t states[kSteps];
  size_t steps;
  ok(hmm_sample(model, 7, kSteps, states, shape_of(model).symbols ? HMM_INT32 : HMM_FLOAT64, NULL,
                &steps, &last_error));
  printf("  sample %08x\n", digest(states, steps * sizeof *states));
}

void exercise_general_models(void) {
  /* On either side of each vector width. */
  const uint32_t sizes[] = {2, 3, 4, 7, 8, 9, 16, 33, 70};
  for (const Kind* kind = kKinds; kind < kKinds + COUNT(kKinds); ++kind) {
    for (size_t i = 0; i < COUNT(sizes); ++i) {
      hmm_model* model = make_model(kind, sizes[i]);
      printf("%s with %u states\n", kind->file, sizes[i]);
      print_fingerprint(model);
      print_inference(model);
      if (kind->family != HMM_EXTERNAL_SCORES) {
        print_sample(model);
        if (sizes[i] < 10) print_training(model);
      }
      hmm_model_free(model);
    }
  }
}
