// Viterbi, forward and posteriors, for batches and for one sequence.
#include "capi/barrier.h"
#include "capi/evidence.h"
#include "capi/handles.h"
#include "kernels/simd.h"
#include "trellis/posteriors.h"

using namespace hmm;
using namespace hmm::capi;

namespace {

// The caller's array for a value of each sequence, or one of ours if it is NULL.
double* or_scratch(double* values, size_t count, TrellisScratch& scratch) {
  return values != nullptr ? values : scratch.table.reserve(count);
}

}  // namespace

const char* hmm_simd_target() { return simd_target(); }

hmm_status hmm_viterbi_batch(const hmm_model* model, hmm_data_type type, const void* data,
                             const uint64_t* offsets, size_t count, int32_t* paths,
                             double* log_probabilities, hmm_workspace* workspace,
                             hmm_error* error) {
  return guard(error, [&] {
    const Model& general = *general_model(model);
    const Evidence evidence = checked_evidence(general, type, data, offsets, count);
    required_array(paths, evidence.observations.steps, "the array for the path");
    with_scratch<TrellisScratch>(workspace, [&](TrellisScratch& scratch) {
      double* scores = or_scratch(log_probabilities, count, scratch);
      viterbi(general, evidence, paths, scores, scratch);
      require_possible(general, evidence, scores, scratch);
    });
  });
}

hmm_status hmm_forward_batch(const hmm_model* model, hmm_data_type type, const void* data,
                             const uint64_t* offsets, size_t count, double* log_likelihoods,
                             hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    const Model& general = *general_model(model);
    const Evidence evidence = checked_evidence(general, type, data, offsets, count);
    required_array(log_likelihoods, count, "the pointer for the log-likelihood");
    with_scratch<TrellisScratch>(workspace, [&](TrellisScratch& scratch) {
      forward(general, evidence, log_likelihoods, scratch);
    });
  });
}

hmm_status hmm_posteriors_batch(const hmm_model* model, hmm_data_type type, const void* data,
                                const uint64_t* offsets, size_t count, double* table,
                                double* log_likelihoods, hmm_workspace* workspace,
                                hmm_error* error) {
  return guard(error, [&] {
    const Model& general = *general_model(model);
    const Evidence evidence = checked_evidence(general, type, data, offsets, count);
    required_array(table, checked_product(evidence.observations.steps, general.states()),
                   "the array for the posteriors");
    with_scratch<TrellisScratch>(workspace, [&](TrellisScratch& scratch) {
      double* scores = or_scratch(log_likelihoods, count, scratch);
      PosteriorTable sink(table, general.states());
      posteriors(general, evidence, sink, nullptr, scores, scratch);
      require_possible(general, evidence, scores, scratch);
    });
  });
}

hmm_status hmm_viterbi(const hmm_model* model, hmm_data_type type, const void* data, size_t steps,
                       int32_t* path, double* log_probability, hmm_workspace* workspace,
                       hmm_error* error) {
  const uint64_t offsets[] = {0, steps};
  return hmm_viterbi_batch(model, type, data, offsets, 1, path, log_probability, workspace, error);
}

hmm_status hmm_forward(const hmm_model* model, hmm_data_type type, const void* data, size_t steps,
                       double* log_likelihood, hmm_workspace* workspace, hmm_error* error) {
  const uint64_t offsets[] = {0, steps};
  return hmm_forward_batch(model, type, data, offsets, 1, log_likelihood, workspace, error);
}

hmm_status hmm_posteriors(const hmm_model* model, hmm_data_type type, const void* data,
                          size_t steps, double* table, double* log_likelihood,
                          hmm_workspace* workspace, hmm_error* error) {
  const uint64_t offsets[] = {0, steps};
  return hmm_posteriors_batch(model, type, data, offsets, 1, table, log_likelihood, workspace,
                              error);
}
