#include "train/fit_options.h"

#include <algorithm>
#include <cmath>

#include "base/checked.h"

namespace hmm {
namespace {

constexpr double kLargestPrior = 1e15;
constexpr uint32_t kMostStarts = 10000;
constexpr uint32_t kMostThreads = 256;

double within(double value, double most, const char* name) {
  if (!(value >= 0 && value <= most)) {
    fail(HMM_ERROR_ARGUMENT, name, " is ", value, " but must be from 0 to ", most);
  }
  return value;
}

}  // namespace

FitOptions resolve_options(const hmm_fit_options& given) {
  if (std::isnan(given.tolerance)) fail(HMM_ERROR_ARGUMENT, "tolerance is NaN");
  if (given.method != HMM_FIT_BAUM_WELCH && given.method != HMM_FIT_VITERBI) {
    fail(HMM_ERROR_ARGUMENT, "the training method ", given.method, " is not known");
  }
  if (given.frozen >> (HMM_WEIGHTS + 1) != 0) {
    fail(HMM_ERROR_ARGUMENT,
         "frozen has a bit that is no parameter's; use 1 << HMM_START and so on");
  }
  check_limit(given.starts, kMostStarts, "starts");

  FitOptions options;
  options.progress = {given.progress, given.progress_context};
  options.seed = given.seed;
  if (given.tolerance != 0) options.tolerance = given.tolerance;
  if (given.variance_floor != 0) {
    options.variance_floor = within(given.variance_floor, 1, "variance_floor");
  }
  options.start_prior = within(given.start_prior, kLargestPrior, "start_prior");
  options.transition_prior = within(given.transition_prior, kLargestPrior, "transition_prior");
  options.emission_prior = within(given.emission_prior, kLargestPrior, "emission_prior");
  options.method = given.method;
  if (given.max_iterations != 0) options.max_iterations = given.max_iterations;
  options.starts = given.starts;
  options.threads = std::clamp(given.threads, uint32_t{1}, kMostThreads);
  options.frozen = given.frozen;
  return options;
}

}  // namespace hmm
