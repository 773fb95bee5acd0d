// Inference on whole sequences, batches and streams. `cells` is steps x states.
#include <vector>

#include "scratch.h"

namespace hmm::jni {

HMM_NATIVE(jdouble, viterbi, jlong model, jint type, jarray data, jlong cells, jintArray result) {
  return guard(env, [&] {
    Output<int32_t> path(env, result);
    double log_probability = 0;
    call(hmm_viterbi, as<hmm_model>(model), type, Data(env, type, data), path.size(), path,
         &log_probability, Lease(env, cells));
    path.store();
    return log_probability;
  });
}

HMM_NATIVE(jdouble, forward, jlong model, jint type, jarray data, jint steps) {
  return guard(env, [&] {
    double log_likelihood = 0;
    call(hmm_forward, as<hmm_model>(model), type, Data(env, type, data), steps, &log_likelihood,
         Lease(env, 0));
    return log_likelihood;
  });
}

HMM_NATIVE(jdouble, posteriors, jlong model, jint type, jarray data, jint steps,
           jdoubleArray result) {
  return guard(env, [&] {
    Output<double> posteriors(env, result);
    double log_likelihood = 0;
    call(hmm_posteriors, as<hmm_model>(model), type, Data(env, type, data), steps, posteriors,
         &log_likelihood, Lease(env, posteriors.size()));
    posteriors.store();
    return log_likelihood;
  });
}

// In a batch an impossible sequence is a result like the others: it has -infinity.
HMM_NATIVE(void, viterbiBatch, jlong model, jint type, jarray data, jlongArray step_offsets,
           jlong cells, jintArray path_result, jdoubleArray score_result) {
  guard(env, [&] {
    Output<int32_t> paths(env, path_result);
    Output<double> scores(env, score_result);
    call<HMM_ERROR_IMPOSSIBLE>(hmm_viterbi_batch, as<hmm_model>(model), type, Data(env, type, data),
                               Offsets(env, step_offsets), scores.size(), paths, scores,
                               Lease(env, cells));
    paths.store();
    scores.store();
  });
}

HMM_NATIVE(void, forwardBatch, jlong model, jint type, jarray data, jlongArray step_offsets,
           jdoubleArray result) {
  guard(env, [&] {
    Output<double> scores(env, result);
    call(hmm_forward_batch, as<hmm_model>(model), type, Data(env, type, data),
         Offsets(env, step_offsets), scores.size(), scores, Lease(env, scores.size()));
    scores.store();
  });
}

HMM_NATIVE(void, posteriorsBatch, jlong model, jint type, jarray data, jlongArray step_offsets,
           jdoubleArray posterior_result, jdoubleArray score_result) {
  guard(env, [&] {
    Output<double> posteriors(env, posterior_result);
    Output<double> scores(env, score_result);
    call<HMM_ERROR_IMPOSSIBLE>(hmm_posteriors_batch, as<hmm_model>(model), type,
                               Data(env, type, data), Offsets(env, step_offsets), scores.size(),
                               posteriors, scores, Lease(env, posteriors.size()));
    posteriors.store();
    scores.store();
  });
}

HMM_NATIVE(void, pairPosteriors, jlong model, jint type, jarray data, jint steps,
           jdoubleArray result) {
  guard(env, [&] {
    Output<double> posteriors(env, result);
    call(hmm_pair_posteriors, as<hmm_model>(model), type, Data(env, type, data), steps, posteriors,
         Lease(env, posteriors.size()));
    posteriors.store();
  });
}

HMM_NATIVE(void, posteriorDecode, jlong model, jint type, jarray data, jlong cells,
           jintArray result) {
  guard(env, [&] {
    Output<int32_t> path(env, result);
    call(hmm_posterior_decode, as<hmm_model>(model), type, Data(env, type, data), path.size(), path,
         Lease(env, cells));
    path.store();
  });
}

HMM_NATIVE(jint, bestPaths, jlong model, jint type, jarray data, jint steps, jintArray path_result,
           jdoubleArray score_result) {
  return guard(env, [&] {
    Output<int32_t> paths(env, path_result);
    Output<double> scores(env, score_result);
    size_t found = 0;
    call(hmm_best_paths, as<hmm_model>(model), type, Data(env, type, data), steps, scores.size(),
         paths, scores, &found, nullptr);
    paths.store(found * steps);
    scores.store(found);
    return java_length(found);
  });
}

HMM_NATIVE(jdouble, pathLogProbability, jlong model, jint type, jarray data, jintArray states) {
  return guard(env, [&] {
    Input<int32_t> path(env, states);
    double log_probability = 0;
    call(hmm_path_log_probability, as<hmm_model>(model), type, Data(env, type, data), path.size(),
         path, &log_probability, Lease(env, path.size()));
    return log_probability;
  });
}

HMM_NATIVE(void, table, jlong model, jint kind, jint type, jarray data, jint steps,
           jdoubleArray result) {
  guard(env, [&] {
    Output<double> table(env, result);
    call(hmm_table, as<hmm_model>(model), kind, type, Data(env, type, data), steps, table,
         Lease(env, table.size()));
    table.store();
  });
}

// At most one of the two arrays of observations is not null.
HMM_NATIVE(jint, sample, jlong model, jlong seed, jint features, jintArray state_result,
           jintArray int_result, jdoubleArray double_result) {
  return guard(env, [&] {
    Output<int32_t> states(env, state_result);
    Output<int32_t> ints(env, int_result);
    Output<double> doubles(env, double_result);
    void* data = int_result ? static_cast<void*>(ints) : static_cast<void*>(doubles);
    size_t steps = 0;
    call(hmm_sample, as<hmm_model>(model), seed, states.size(), states,
         int_result ? HMM_INT32 : HMM_FLOAT64, data, &steps);
    states.store(steps);
    ints.store(steps * features);
    doubles.store(steps * features);
    return java_length(steps);
  });
}

HMM_NATIVE(void, samplePaths, jlong model, jint type, jarray data, jint steps, jlong seed,
           jint count, jintArray result) {
  guard(env, [&] {
    Output<int32_t> paths(env, result);
    call(hmm_sample_paths, as<hmm_model>(model), type, Data(env, type, data), steps, seed, count,
         paths, nullptr);
    paths.store();
  });
}

HMM_NATIVE(void, stationary, jlong model, jdoubleArray result) {
  guard(env, [&] {
    Output<double> distribution(env, result);
    call(hmm_stationary, as<hmm_model>(model), distribution);
    distribution.store();
  });
}

HMM_NATIVE(jlong, streamCreate, jlong model, jint decoding, jint lag) {
  return guard(env, [&] {
    const hmm_stream_options options{
        .size = sizeof options, .decoding = decoding, .lag = static_cast<uint32_t>(lag)};
    return create<hmm_stream>(hmm_stream_create, as<hmm_model>(model), &options);
  });
}

HMM_NATIVE(void, streamPush, jlong stream, jint type, jarray data, jint steps) {
  guard(env,
        [&] { call(hmm_stream_push, as<hmm_stream>(stream), type, Data(env, type, data), steps); });
}

HMM_NATIVE(jdouble, streamPredict, jlong stream, jlong ahead, jdoubleArray result) {
  return guard(env, [&] {
    Output<double> distribution(env, result);
    double log_likelihood = 0;
    call(hmm_stream_predict, as<hmm_stream>(stream), ahead, distribution, &log_likelihood);
    distribution.store();
    return log_likelihood;
  });
}

HMM_NATIVE(jintArray, streamRead, jlong stream) {
  return guard(env, [&] {
    std::vector<int32_t> states;
    size_t total = 0;
    while (total == states.size()) {
      states.resize(2 * total + 256);
      size_t count = 0;
      call(hmm_stream_read, as<hmm_stream>(stream), &states[total], states.size() - total, &count);
      total += count;
    }
    return new_array(env, states.data(), total);
  });
}

HMM_NATIVE(void, streamFinish, jlong stream) {
  guard(env, [&] { call(hmm_stream_finish, as<hmm_stream>(stream)); });
}

HMM_NATIVE(void, streamReset, jlong stream) {
  guard(env, [&] { call(hmm_stream_reset, as<hmm_stream>(stream)); });
}

HMM_NATIVE(void, streamFree, jlong stream) { hmm_stream_free(as<hmm_stream>(stream)); }

}  // namespace hmm::jni
