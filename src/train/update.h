// The M-step: the parameters that best explain the statistics.
#pragma once

#include "model/parameters.h"
#include "train/data_profile.h"
#include "train/fit_options.h"
#include "train/statistics.h"

namespace hmm {

struct Update {
  Parameters parameters;
  // A variance met its floor on a handful of points: a spike whose likelihood means nothing.
  bool collapsed = false;
};

// Zeros, frozen arrays and starved rows stay as they are in `current`, under which the statistics
// were gathered. The objective of the result is never lower. Only a numeric family reads `profile`.
Update update_parameters(const Parameters& current, const Statistics& statistics,
                         const FitOptions& options, const DataProfile& profile);

// The priors' term of the objective: the log-likelihood of their pseudo-counts.
double log_prior(const Parameters& parameters, const FitOptions& options,
                 const DataProfile& profile);

}  // namespace hmm
