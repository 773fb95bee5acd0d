// A training iteration in parts.
#include "capi/barrier.h"
#include "capi/evidence.h"
#include "capi/handles.h"
#include "format/envelope.h"
#include "train/gatherer.h"
#include "train/update.h"

using namespace hmm;
using namespace hmm::capi;

struct hmm_statistics {
  explicit hmm_statistics(std::shared_ptr<const Model> under)
      : model(std::move(under)),
        fingerprint(checksum_of(view(save_binary(model->parameters(), Content::kModel)))),
        counts(model->shape()) {}

  std::shared_ptr<const Model> model;
  uint64_t fingerprint;  // of the model's parameters
  Changes changes;
  Statistics counts;

  // Changes nothing if it fails.
  void merge(const Statistics& more_counts, const Changes& more_changes) {
    Changes merged = changes;
    merged.merge(more_changes);
    counts.merge(more_counts);
    changes = std::move(merged);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & fingerprint & changes & counts;
  }
};

hmm_status hmm_statistics_create(const hmm_model* model, hmm_statistics** statistics,
                                 hmm_error* error) {
  return guard_new(statistics, error, [&] { return hmm_statistics(general_model(model)); });
}

hmm_status hmm_statistics_add(hmm_statistics* statistics, hmm_data_type type, const void* data,
                              const uint64_t* offsets, size_t count, const int32_t* labels,
                              const hmm_fit_options* options, hmm_error* error) {
  return guard(error, [&] {
    const Model& model = *required(statistics, "the statistics").model;
    const FitOptions chosen = resolve_options(read_options(options));
    const Evidence evidence = checked_evidence(model, type, data, offsets, count, labels);
    Monitor monitor(chosen.progress);
    monitor.begin(0, 1, static_cast<double>(evidence.observations.steps), 1);
    Gatherer gatherer(model.shape(), evidence, monitor);
    const Statistics& added = gatherer.gather(model, counting_pass(chosen.method), chosen.threads);
    monitor.begin(1, 1, 0, 1, added.log_likelihood);
    const bool are_numbers = added.moments.columns > 0 && !evidence.observations.are_scores();
    statistics->merge(added, are_numbers ? Changes(evidence.observations) : Changes());
  });
}

hmm_status hmm_statistics_merge(hmm_statistics* statistics, const hmm_statistics* other,
                                hmm_error* error) {
  return guard(error, [&] {
    hmm_statistics& total = required(statistics, "the statistics");
    const hmm_statistics& part = required(other, "the other statistics");
    if (total.fingerprint != part.fingerprint || total.model->shape() != part.model->shape()) {
      fail(HMM_ERROR_ARGUMENT, "the statistics were gathered under different models");
    }
    total.merge(part.counts, part.changes);
  });
}

hmm_status hmm_statistics_totals(const hmm_statistics* statistics, double* log_likelihood,
                                 uint64_t* steps, hmm_error* error) {
  return guard(error, [&] {
    const Statistics& counts = required(statistics, "the statistics").counts;
    set_optional(log_likelihood, counts.log_likelihood);
    set_optional(steps, counts.steps);
  });
}

hmm_status hmm_statistics_update(const hmm_statistics* statistics, const hmm_fit_options* options,
                                 hmm_model** model, hmm_error* error) {
  return guard_new(model, error, [&] {
    const Statistics& counts = required(statistics, "the statistics").counts;
    const FitOptions chosen = resolve_options(read_options(options));
    if (counts.steps == 0) fail(HMM_ERROR_DATA, "there are no observations to learn from");
    Update next = update_parameters(statistics->model->parameters(), counts, chosen,
                                    DataProfile(counts.moments, statistics->changes));
    return model_handle(std::make_shared<const Model>(std::move(next.parameters)));
  });
}

hmm_status hmm_statistics_save_memory(const hmm_statistics* statistics, void* bytes,
                                      size_t capacity, size_t* length, hmm_error* error) {
  return guard(error, [&] {
    const Bytes saved = save_binary(required(statistics, "the statistics"), Content::kStatistics);
    copy_out<char>(saved, static_cast<char*>(bytes), capacity, length);
  });
}

hmm_status hmm_statistics_load_memory(const hmm_model* model, const void* bytes, size_t length,
                                      hmm_statistics** statistics, hmm_error* error) {
  return guard_new(statistics, error, [&] {
    hmm_statistics loaded(general_model(model));
    const uint64_t wanted = loaded.fingerprint;
    load_binary(required_bytes(bytes, length, "the bytes"), Content::kStatistics, loaded);
    if (loaded.fingerprint != wanted) {
      fail(HMM_ERROR_ARGUMENT, "the statistics were gathered under another model");
    }
    loaded.counts.check(loaded.model->shape());
    if (!loaded.changes.is_sound(loaded.counts.moments.features)) {
      fail(HMM_ERROR_FORMAT, "the statistics are damaged: the scale of a feature is wrong");
    }
    return loaded;
  });
}

void hmm_statistics_free(hmm_statistics* statistics) { delete statistics; }
