#include "train/climb.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hmm {

void Climb::iterate(const TrainingJob& job, Gatherer& gatherer, size_t threads) {
  const FitOptions& options = job.options;
  const Model model(next_->parameters);
  const bool last = report_.history.size() == options.max_iterations;
  const bool only_scores = last && options.method == HMM_FIT_BAUM_WELCH;
  const Statistics& statistics = gatherer.gather(
      model, only_scores ? Pass::kScoreOnly : counting_pass(options.method), threads);
  const double score =
      statistics.log_likelihood + log_prior(model.parameters(), options, job.profile);
  const auto steps = static_cast<double>(statistics.steps);
  const double gain =
      report_.history.empty() ? std::numeric_limits<double>::infinity() : score - objective();

  // EM cannot lose, so a loss is rounding: in the sum, or, if larger, in the parameters, which
  // then have no digits left to gain with.
  constexpr double kSumRounding = 1e-12;
  if (gain < -kSumRounding * (std::abs(score) + steps)) {
    end(HMM_STOP_CONVERGED);
    return;
  }
  report_.history.push_back(gain < 0 ? objective() : score);
  report_.log_likelihood = statistics.log_likelihood;
  reached_ = std::move(*next_);
  // Only the first pass can meet an impossible symbol, and a large vocabulary is slow to index.
  reached_.parameters.symbol_names = std::vector<std::string>();

  if (options.tolerance >= 0 && gain < options.tolerance * steps) {
    end(HMM_STOP_CONVERGED);
  } else if (last) {
    end(HMM_STOP_ITERATION_LIMIT);
  } else {
    report_.starved_states = statistics.starved_states();
    next_ = update_parameters(reached_.parameters, statistics, options, job.profile);
  }
}

void Climb::score_all_paths(Gatherer& gatherer, size_t threads) {
  const Model model(reached_.parameters);
  report_.log_likelihood = gatherer.gather(model, Pass::kScoreOnly, threads).log_likelihood;
}

void Climb::end(hmm_stop_reason reason) {
  report_.stop_reason = reason;
  next_.reset();
}

bool Climb::is_better_than(const Climb& other) const {
  return objective() - reached_.spike_gain > other.objective() - other.reached_.spike_gain;
}

}  // namespace hmm
