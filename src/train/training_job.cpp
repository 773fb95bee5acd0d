#include "train/training_job.h"

#include <algorithm>

#include "base/error.h"

namespace hmm {

TrainingJob::TrainingJob(const Specification& given, std::shared_ptr<const Model> completed,
                         const Evidence& data, const FitOptions& chosen)
    : specification(given), evidence(data), options(chosen), neutral(std::move(completed)) {
  specification.check_frozen(options);
  const Observations& observations = evidence.observations;
  if (observations.steps == 0) fail(HMM_ERROR_DATA, "there are no observations to learn from");
  if (evidence.labels != nullptr &&
      std::all_of(evidence.labels, evidence.labels + observations.steps,
                  [](int32_t label) { return label == HMM_MISSING; })) {
    evidence.labels = nullptr;
  }

  if (observations.are_scores()) {
    if (specification.lacks_emissions()) {
      fail(HMM_ERROR_ARGUMENT, "score rows train only the chain: set the emissions, or use the ",
           "family HMM_EXTERNAL_SCORES");
    }
    for (hmm_parameter which = HMM_EMISSIONS; which <= HMM_WEIGHTS; ++which) {
      options.frozen |= 1U << which;
    }
  } else if (specification.shape().family != HMM_CATEGORICAL) {
    profile = DataProfile(observations, options.threads);
    for (size_t feature = 0; feature < observations.width; ++feature) {
      if (profile.has(feature) || !specification.lacks_emissions()) continue;
      fail(HMM_ERROR_DATA, "feature ", describe(specification.given().feature_names, feature),
           " is missing at every step, so nothing can be learnt of it");
    }
  }
}

}  // namespace hmm
