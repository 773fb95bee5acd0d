// The other questions about one sequence: further paths, tables and draws.
#include "base/log_math.h"
#include "capi/barrier.h"
#include "capi/evidence.h"
#include "capi/handles.h"
#include "model/model_scores.h"
#include "model/sample.h"
#include "model/stationary.h"
#include "trellis/best_paths.h"
#include "trellis/pairs.h"
#include "trellis/path_probability.h"
#include "trellis/posterior_decode.h"
#include "trellis/tables.h"

using namespace hmm;
using namespace hmm::capi;

namespace {

struct Sequence {
  const hmm_model* model;
  hmm_data_type type;
  const void* data;
  size_t steps;
};

// Runs body(job, span) on a checked sequence. It returns false to refuse an impossible one.
template <class Body>
void with_job(const Sequence& sequence, hmm_workspace* workspace, const Body& body) {
  const Model& model = *general_model(sequence.model);
  const uint64_t offsets[] = {0, sequence.steps};
  const Evidence evidence = checked_evidence(model, sequence.type, sequence.data, offsets, 1);
  with_scratch<TrellisScratch>(workspace, [&](TrellisScratch& scratch) {
    const ModelScores scores(model, evidence.observations, nullptr, scratch);
    if (!body(scores.job(), Span{0, sequence.steps})) {
      require_possible(model, evidence, &kLogZero, scratch);
    }
  });
}

}  // namespace

hmm_status hmm_pair_posteriors(const hmm_model* model, hmm_data_type type, const void* data,
                               size_t steps, double* pairs, hmm_workspace* workspace,
                               hmm_error* error) {
  return guard(error, [&] {
    with_job({model, type, data, steps}, workspace, [&](const Job& job, Span span) {
      const size_t states = job.chain.states();
      required_array(pairs, checked_product(steps == 0 ? 0 : steps - 1, states, states),
                     "the array for the posteriors");
      return pair_posteriors(job, span, pairs);
    });
  });
}

hmm_status hmm_posterior_decode(const hmm_model* model, hmm_data_type type, const void* data,
                                size_t steps, int32_t* path, hmm_workspace* workspace,
                                hmm_error* error) {
  return guard(error, [&] {
    with_job({model, type, data, steps}, workspace, [&](const Job& job, Span span) {
      required_array(path, steps, "the array for the path");
      return posterior_decode(job, span, path) != kLogZero;
    });
  });
}

hmm_status hmm_best_paths(const hmm_model* model, hmm_data_type type, const void* data,
                          size_t steps, size_t wanted, int32_t* paths, double* log_probabilities,
                          size_t* found, hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    size_t& count = required(found, "the pointer for the number found") = 0;
    with_job({model, type, data, steps}, workspace, [&](const Job& job, Span span) {
      required_array(paths, checked_product(wanted, steps), "the array for the paths");
      required_array(log_probabilities, wanted, "the array for the log-probabilities");
      count = best_paths(job, span, wanted, paths, log_probabilities);
      return count > 0 || wanted == 0;
    });
  });
}

hmm_status hmm_path_log_probability(const hmm_model* model, hmm_data_type type, const void* data,
                                    size_t steps, const int32_t* path, double* log_probability,
                                    hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    const Chain& chain = general_model(model)->chain();
    check_limit(steps, +HMM_MAX_STEPS, "steps in one sequence");
    const auto states = required_array(path, steps, "path");
    double& result = required(log_probability, "the pointer for the log-probability");
    result = log_probability_of_path(chain, states);
    if (data == nullptr) return;
    with_job({model, type, data, steps}, workspace, [&](const Job& job, Span /*span*/) {
      result += log_probability_given_path(job, states);
      return true;
    });
  });
}

hmm_status hmm_table(const hmm_model* model, hmm_table_kind kind, hmm_data_type type,
                     const void* data, size_t steps, double* table, hmm_workspace* workspace,
                     hmm_error* error) {
  return guard(error, [&] {
    with_job({model, type, data, steps}, workspace, [&](const Job& job, Span span) {
      required_array(table, checked_product(steps, job.chain.states()), "the array for the table");
      switch (kind) {
        case HMM_TABLE_VITERBI: viterbi_table(job, span, table); break;
        case HMM_TABLE_FORWARD: forward_table(job, span, table); break;
        case HMM_TABLE_BACKWARD: backward_table(job, span, table); break;
        default: fail(HMM_ERROR_ARGUMENT, kind, " is not a kind of table");
      }
      return true;
    });
  });
}

hmm_status hmm_sample_paths(const hmm_model* model, hmm_data_type type, const void* data,
                            size_t steps, uint64_t seed, size_t count, int32_t* paths,
                            hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    with_job({model, type, data, steps}, workspace, [&](const Job& job, Span span) {
      required_array(paths, checked_product(count, steps), "the array for the paths");
      Random random(seed);
      return sample_paths(job, span, random, count, paths);
    });
  });
}

hmm_status hmm_sample(const hmm_model* model, uint64_t seed, size_t capacity, int32_t* states,
                      hmm_data_type type, void* data, size_t* steps, hmm_error* error) {
  return guard(error, [&] {
    size_t& drawn = required(steps, "the pointer for the number of steps") = 0;
    const Model& general = *general_model(model);
    check_limit(capacity, +HMM_MAX_STEPS, "steps in one sequence");
    drawn = sample(general, seed, capacity, states, type, data);
  });
}

hmm_status hmm_stationary(const hmm_model* model, double* distribution, hmm_error* error) {
  return guard(error, [&] {
    const Model& general = *general_model(model);
    stationary_distribution(general.parameters(),
                            required_array(distribution, general.states(), "distribution"));
  });
}
