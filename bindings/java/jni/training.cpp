// Training and evaluation, of general models and of text models.
#include "arrays.h"

namespace hmm::jni {
namespace {

// Passes progress to an org.libhmm.Monitor. An exception from it cancels the work, stays pending,
// and is what the caller gets.
class Monitor {
 public:
  Monitor(JNIEnv* env, jobject monitor)
      : env_(env),
        monitor_(monitor),
        report_(not_null(env->GetMethodID(env->GetObjectClass(monitor), "report", "(DDI)Z"))) {}

  static int progress(void* context, const hmm_progress* now) {
    const auto& [env, monitor, report] = *static_cast<Monitor*>(context);
    if (env->ExceptionCheck()) return 1;
    const bool go_on = env->CallBooleanMethod(monitor, report, now->fraction, now->objective,
                                              static_cast<jint>(now->iteration));
    return env->ExceptionCheck() || !go_on;
  }

 private:
  JNIEnv* env_;
  jobject monitor_;
  jmethodID report_;
};

hmm_fit_options read_fit_options(JNIEnv* env, jobject options, Monitor* monitor) {
  const Fields fields(env, options);
  return {.size = sizeof(hmm_fit_options),
          .progress = monitor ? Monitor::progress : nullptr,
          .progress_context = monitor,
          .seed = fields.get_bits("seed"),
          .tolerance = fields.get_double("tolerance"),
          .variance_floor = fields.get_double("varianceFloor"),
          .start_prior = fields.get_double("startPrior"),
          .transition_prior = fields.get_double("transitionPrior"),
          .emission_prior = fields.get_double("emissionPrior"),
          .method = fields.get_int("method"),
          .max_iterations = fields.get_count("maxIterations"),
          .starts = fields.get_count("starts"),
          .threads = fields.get_count("threads"),
          .frozen = fields.get_count("frozen")};
}

void write_report(JNIEnv* env, const hmm_report* report, jobject result) {
  hmm_fit_summary summary{.size = sizeof summary};
  call(hmm_report_get, report, &summary);
  Fields fields(env, result);
  fields.set_array("history", "[D", new_array(env, summary.history, summary.history_length));
  fields.set_array("starvedStates", "[I",
                   new_array(env, summary.starved_states, summary.starved_count));
  fields.set_double("logLikelihood", summary.log_likelihood);
  fields.set_double("aic", summary.aic);
  fields.set_double("bic", summary.bic);
  fields.set_long("freeParameters", static_cast<jlong>(summary.free_parameters));
  fields.set_int("stopReason", summary.stop_reason);
}

jlongArray new_counts(JNIEnv* env, const hmm_evaluation& evaluation) {
  const uint64_t counts[] = {evaluation.gold, evaluation.predicted, evaluation.correct,
                             evaluation.unknown, evaluation.unknown_correct};
  return new_array(env, counts, std::size(counts));
}

}  // namespace

// Counts labels if there is no report to fill.
HMM_NATIVE(jlong, fit, jlong builder, jint type, jarray values, jlongArray step_offsets,
           jintArray states, jobject java_options, jobject java_monitor, jobject java_report) {
  return guard(env, [&] {
    Monitor monitor(env, java_monitor);
    const hmm_fit_options options = read_fit_options(env, java_options, &monitor);
    const Data data(env, type, values);
    Offsets offsets(env, step_offsets);
    Input<int32_t> labels(env, states);
    if (java_report == nullptr) {
      return create<hmm_model>(hmm_count, as<hmm_builder>(builder), type, data, offsets,
                               offsets.count(), labels, &options);
    }
    hmm_model* model = nullptr;
    hmm_report* report = nullptr;
    call(hmm_fit, as<hmm_builder>(builder), type, data, offsets, offsets.count(), labels, &options,
         &model, &report);
    std::unique_ptr<hmm_model, decltype(&hmm_model_free)> owned_model(model, hmm_model_free);
    std::unique_ptr<hmm_report, decltype(&hmm_report_free)> owned_report(report, hmm_report_free);
    write_report(env, report, java_report);
    return handle_of(owned_model.release());
  });
}

HMM_NATIVE(jlong, statisticsCreate, jlong model) {
  return guard(env,
               [&] { return create<hmm_statistics>(hmm_statistics_create, as<hmm_model>(model)); });
}

HMM_NATIVE(void, statisticsAdd, jlong statistics, jint type, jarray data, jlongArray step_offsets,
           jintArray labels, jobject java_options, jobject java_monitor) {
  guard(env, [&] {
    Monitor monitor(env, java_monitor);
    const hmm_fit_options options = read_fit_options(env, java_options, &monitor);
    Offsets offsets(env, step_offsets);
    call(hmm_statistics_add, as<hmm_statistics>(statistics), type, Data(env, type, data), offsets,
         offsets.count(), Input<int32_t>(env, labels), &options);
  });
}

HMM_NATIVE(void, statisticsMerge, jlong statistics, jlong other) {
  guard(env, [&] {
    call(hmm_statistics_merge, as<hmm_statistics>(statistics), as<hmm_statistics>(other));
  });
}

HMM_NATIVE(jdouble, statisticsLogLikelihood, jlong statistics) {
  return guard(env, [&] {
    double log_likelihood = 0;
    call(hmm_statistics_totals, as<hmm_statistics>(statistics), &log_likelihood, nullptr);
    return log_likelihood;
  });
}

HMM_NATIVE(jlong, statisticsSteps, jlong statistics) {
  return guard(env, [&] {
    uint64_t steps = 0;
    call(hmm_statistics_totals, as<hmm_statistics>(statistics), nullptr, &steps);
    return static_cast<jlong>(steps);
  });
}

HMM_NATIVE(jlong, statisticsUpdate, jlong statistics, jobject java_options) {
  return guard(env, [&] {
    const hmm_fit_options options = read_fit_options(env, java_options, nullptr);
    return create<hmm_model>(hmm_statistics_update, as<hmm_statistics>(statistics), &options);
  });
}

HMM_NATIVE(jbyteArray, statisticsSave, jlong statistics) {
  return guard(env, [&] {
    return fetch<char>(env, hmm_statistics_save_memory, as<hmm_statistics>(statistics));
  });
}

HMM_NATIVE(jlong, statisticsLoad, jlong model, jbyteArray array) {
  return guard(env, [&] {
    Input<char> bytes(env, array);
    return create<hmm_statistics>(hmm_statistics_load_memory, as<hmm_model>(model), bytes,
                                  bytes.size());
  });
}

HMM_NATIVE(void, statisticsFree, jlong statistics) {
  hmm_statistics_free(as<hmm_statistics>(statistics));
}

HMM_NATIVE(jlong, corpusCreate) {
  return guard(env, [&] { return create<hmm_corpus>(hmm_corpus_create); });
}

// Reads the file of that name if there is no text.
HMM_NATIVE(void, corpusAdd, jlong corpus, jbyteArray java_name, jbyteArray java_text, jint format,
           jint flags) {
  guard(env, [&] {
    const hmm_source_options options{
        .size = sizeof options, .format = format, .flags = static_cast<uint32_t>(flags)};
    Input<char> name(env, java_name);
    Input<char> text(env, java_text);
    if (java_text == nullptr) {
      call(hmm_corpus_add_file, as<hmm_corpus>(corpus), name, &options);
    } else {
      call(hmm_corpus_add_memory, as<hmm_corpus>(corpus), name, text, text.size(), &options);
    }
  });
}

HMM_NATIVE(void, corpusFree, jlong corpus) { hmm_corpus_free(as<hmm_corpus>(corpus)); }

HMM_NATIVE(jlong, train, jboolean tagger, jlong corpus, jlong base, jint method, jint iterations,
           jlong seed, jobject java_monitor) {
  return guard(env, [&] {
    Monitor monitor(env, java_monitor);
    const hmm_train_options options{.size = sizeof options,
                                    .progress = Monitor::progress,
                                    .progress_context = &monitor,
                                    .seed = static_cast<uint64_t>(seed),
                                    .method = method,
                                    .iterations = static_cast<uint32_t>(iterations)};
    return create<hmm_model>(tagger ? hmm_train_tagger : hmm_train_segmenter,
                             as<hmm_corpus>(corpus), as<hmm_model>(base), &options);
  });
}

HMM_NATIVE(jlongArray, evaluateSegmenter, jlong segmenter, jlong gold) {
  return guard(env, [&] {
    hmm_evaluation evaluation{.size = sizeof evaluation};
    call(hmm_evaluate_segmenter, as<hmm_segmenter>(segmenter), as<hmm_corpus>(gold), &evaluation);
    return new_counts(env, evaluation);
  });
}

HMM_NATIVE(jlongArray, evaluateTagger, jlong tagger, jlong gold, jlongArray confusion_result) {
  return guard(env, [&] {
    hmm_evaluation evaluation{.size = sizeof evaluation};
    Output<uint64_t> confusions(env, confusion_result);
    call(hmm_evaluate_tagger, as<hmm_tagger>(tagger), as<hmm_corpus>(gold), &evaluation,
         confusions);
    confusions.store();
    return new_counts(env, evaluation);
  });
}

}  // namespace hmm::jni
