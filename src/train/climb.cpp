#include "train/climb.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "train/update.h"

namespace hmm {

void Climb::iterate(const TrainingJob& job, Gatherer& gatherer, size_t threads) {
  const FitOptions& options = job.options;
  FitReport& report = reached_.report;
  const bool last = report.history.size() == options.max_iterations;
  const bool only_scores = last && options.method == HMM_FIT_BAUM_WELCH;
  const Statistics& statistics = gatherer.gather(
      *next_, only_scores ? Pass::kScoreOnly : counting_pass(options.method), threads);
  const double score =
      statistics.log_likelihood + log_prior(next_->parameters(), options, job.profile);
  const auto steps = static_cast<double>(statistics.steps);
  const double gain =
      report.history.empty() ? std::numeric_limits<double>::infinity() : score - objective();

  // EM cannot lose, so a loss is rounding: in the sum, or, if larger, in the parameters, which
  // then have no digits left to gain with.
  constexpr double kSumRounding = 1e-12;
  if (gain < -kSumRounding * (std::abs(score) + steps)) {
    end(HMM_STOP_CONVERGED);
    return;
  }
  report.history.push_back(gain < 0 ? objective() : score);
  report.log_likelihood = statistics.log_likelihood;
  reached_.model = next_;
  collapsed_ = next_collapsed_;

  if (options.tolerance >= 0 && gain < options.tolerance * steps) {
    end(HMM_STOP_CONVERGED);
  } else if (last) {
    end(HMM_STOP_ITERATION_LIMIT);
  } else {
    report.starved_states = statistics.starved_states();
    Update update = update_parameters(next_->parameters(), statistics, options, job.profile);
    next_collapsed_ = update.collapsed;
    next_ = std::make_shared<const Model>(std::move(update.parameters));
  }
}

void Climb::end(hmm_stop_reason reason) {
  reached_.report.stop_reason = reason;
  next_ = nullptr;
}

bool Climb::is_better_than(const Climb& other) const {
  return collapsed_ == other.collapsed_ ? objective() > other.objective() : other.collapsed_;
}

}  // namespace hmm
