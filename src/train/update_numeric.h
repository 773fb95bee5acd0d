// The M-step of rates, means and covariances.
#pragma once

#include "emission/parameters.h"
#include "train/data_profile.h"
#include "train/fit_options.h"

namespace hmm {

// Updates `parameters` in place. Returns the spike gain, as in Update.
double update_numeric(const Shape& shape, Moments moments, const FitOptions& options,
                      const DataProfile& profile, EmissionParameters& parameters);

// The expected log-density of the pseudo-observations; 0 for a family that has none.
double numeric_log_prior(const Shape& shape, const EmissionParameters& parameters,
                         const FitOptions& options, const DataProfile& profile);

// The least variance of a feature. A spherical covariance has one floor for all.
double variance_floor(const Shape& shape, size_t feature, const FitOptions& options,
                      const DataProfile& profile);

}  // namespace hmm
