#pragma once

#include <cstdint>

#include "emission/observations.h"
#include "model/model.h"
#include "trellis/batch.h"
#include "trellis/posterior_sink.h"
#include "trellis/scratch.h"

namespace hmm {

// Sequences for a model to explain. The batch's offsets index the observations and the labels.
struct Evidence {
  Observations observations;
  Batch batch;
  const int32_t* labels = nullptr;  // for each step its state, or HMM_MISSING
  size_t first_sequence = 0;        // for messages, if the batch is a part of a larger one
};

// Refuses an unknown type, NULL and a size that cannot be addressed.
Observations observations_for(const Model& model, hmm_data_type type, const void* data,
                              size_t steps);

// Refuses observations and labels that the model cannot take, naming the sequence and the step.
// The calls below need checked evidence.
void check_evidence(const Model& model, const Evidence& evidence);

// These three write a log-probability for each sequence, -infinity for an impossible one.
void forward(const Model& model, const Evidence& evidence, double* log_likelihoods,
             TrellisScratch& scratch);

// `paths` is indexed as the observations are. An impossible sequence gets states of -1.
void viterbi(const Model& model, const Evidence& evidence, int32_t* paths,
             double* log_probabilities, TrellisScratch& scratch);

// With `counts`, which may be null, this is the E-step of Baum-Welch.
void posteriors(const Model& model, const Evidence& evidence, PosteriorSink& sink,
                const ChainCounts* counts, double* log_likelihoods, TrellisScratch& scratch);

// Fails with HMM_ERROR_IMPOSSIBLE, naming the step and the cause, at the first sequence whose
// log-probability is -infinity.
void require_possible(const Model& model, const Evidence& evidence, const double* log_probabilities,
                      TrellisScratch& scratch);

}  // namespace hmm
