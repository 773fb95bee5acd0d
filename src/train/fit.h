// Baum-Welch and Viterbi training, from one start or several.
#pragma once

#include <memory>
#include <vector>

#include "train/training_job.h"

namespace hmm {

// As hmm_fit_summary.
struct FitReport {
  std::vector<double> history;
  std::vector<int32_t> starved_states;
  double log_likelihood = 0;
  double aic = 0;
  double bic = 0;
  uint64_t free_parameters = 0;
  hmm_stop_reason stop_reason = HMM_STOP_ITERATION_LIMIT;
};

struct Fit {
  std::shared_ptr<const Model> model;
  FitReport report;
};

Fit fit(const TrainingJob& job);

}  // namespace hmm
