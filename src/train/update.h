// The M-step: the parameters that best explain the statistics.
#pragma once

#include "model/parameters.h"
#include "train/data_profile.h"
#include "train/fit_options.h"
#include "train/statistics.h"

namespace hmm {

struct Update {
  Parameters parameters;
  // The log-likelihood that is owed to variances at their floor on a handful of points, and so
  // means nothing.
  double spike_gain = 0;
};

// Zeros, frozen arrays and starved rows stay as they are in `current`, under which the statistics
// were gathered. The objective of the result is never lower. Only a numeric family reads `profile`.
Update update_parameters(const Parameters& current, const Statistics& statistics,
                         const FitOptions& options, const DataProfile& profile);

// The priors' term of the objective: the log-likelihood of their pseudo-counts.
double log_prior(const Parameters& parameters, const FitOptions& options,
                 const DataProfile& profile);

}  // namespace hmm
