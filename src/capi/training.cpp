// Fitting and counting, and the report of a fit.
#include "capi/barrier.h"
#include "capi/builder.h"
#include "capi/evidence.h"
#include "capi/handles.h"
#include "train/count.h"
#include "train/fit.h"

using namespace hmm;
using namespace hmm::capi;

struct hmm_report : FitReport {};

namespace {

TrainingJob make_job(const hmm_builder* builder, hmm_data_type type, const void* data,
                     const uint64_t* offsets, size_t count, const int32_t* labels,
                     const hmm_fit_options* options) {
  const Specification& specification = required(builder, "the builder").specification;
  const FitOptions chosen = resolve_options(read_options(options));
  const auto neutral = std::make_shared<const Model>(specification.completed());
  return {specification, neutral, checked_evidence(*neutral, type, data, offsets, count, labels),
          chosen};
}

}  // namespace

hmm_status hmm_fit(const hmm_builder* builder, hmm_data_type type, const void* data,
                   const uint64_t* offsets, size_t count, const int32_t* labels,
                   const hmm_fit_options* options, hmm_model** model, hmm_report** report,
                   hmm_error* error) {
  set_optional(report, nullptr);
  std::unique_ptr<hmm_report> written;
  const hmm_status status = guard_new(model, error, [&] {
    Fit result = fit(make_job(builder, type, data, offsets, count, labels, options));
    written = std::make_unique<hmm_report>(hmm_report{std::move(result.report)});
    return model_handle(std::move(result.model));
  });
  if (status == HMM_OK && report != nullptr) *report = written.release();
  return status;
}

hmm_status hmm_count(const hmm_builder* builder, hmm_data_type type, const void* data,
                     const uint64_t* offsets, size_t count, const int32_t* labels,
                     const hmm_fit_options* options, hmm_model** model, hmm_error* error) {
  return guard_new(model, error, [&] {
    const TrainingJob job = make_job(builder, type, data, offsets, count, labels, options);
    required(labels, "the array of labels");
    return model_handle(count_model(job));
  });
}

hmm_status hmm_report_get(const hmm_report* report, hmm_fit_summary* summary, hmm_error* error) {
  return guard(error, [&] {
    const FitReport& fitted = required(report, "the report");
    write_struct(summary,
                 hmm_fit_summary{.history = fitted.history.data(),
                                 .history_length = fitted.history.size(),
                                 .starved_states = fitted.starved_states.data(),
                                 .starved_count = fitted.starved_states.size(),
                                 .stop_reason = fitted.stop_reason,
                                 .log_likelihood = fitted.log_likelihood,
                                 .aic = fitted.aic,
                                 .bic = fitted.bic,
                                 .free_parameters = fitted.free_parameters},
                 "the summary");
  });
}

void hmm_report_free(hmm_report* report) { delete report; }
