#include "train/fit.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "base/parallel.h"
#include "train/climb.h"
#include "train/starter.h"
#include "train/state_order.h"

namespace hmm {
namespace {

constexpr uint32_t kDefaultStarts = 10;

bool is_fully_labelled(const Evidence& evidence) {
  if (evidence.labels == nullptr) return false;
  const int32_t* end = evidence.labels + evidence.observations.steps;
  return std::find(evidence.labels, end, HMM_MISSING) == end;
}

// More than one start is of no use where they would all be the same, or all end the same.
uint32_t count_starts(const TrainingJob& job) {
  const Specification& given = job.specification;
  const bool draws = given.lacks(HMM_EMISSIONS) || given.lacks(HMM_RATES) || given.lacks(HMM_MEANS);
  if (!draws && given.is_set(HMM_TRANSITIONS)) return 1;
  if (given.shape().components == 1 &&
      (given.shape().states == 1 || is_fully_labelled(job.evidence))) {
    return 1;
  }
  if (job.options.starts > 0) return job.options.starts;
  return draws ? kDefaultStarts : 1;
}

// The starts climb side by side, an iteration in each round.
class Race {
 public:
  explicit Race(const TrainingJob& job)
      : job_(job), monitor_(job.options.progress), climbs_(count_starts(job)) {
    gatherers_.resize(std::min(job.options.threads, climbs_.size()));
    constexpr double kSmallJob = 3e6;  // multiply-adds in a pass
    culls_ = job.options.starts == 0 && steps() * step_cost(job.neutral->shape()) > kSmallJob;
  }

  Fit run() {
    monitor_.begin(0, 0, 0, 1);
    const Starter starter(job_);
    parallel_for(climbs_.size(), job_.options.threads, [&](size_t index, size_t /*worker*/) {
      monitor_.advance(0);
      climbs_[index] = Climb(starter.start(static_cast<uint32_t>(index)));
    });
    uint64_t round = 0;
    while (!std::ranges::all_of(climbs_, &Climb::has_ended)) run_round(round++);

    Fit best = climbs_.front().reached();
    if (job_.options.method == HMM_FIT_VITERBI) {
      best.report.log_likelihood =
          gatherer(0).gather(*best.model, Pass::kScoreOnly, job_.options.threads).log_likelihood;
    }
    monitor_.begin(1, 1, 0, iteration_of(round - 1), climbs_.front().objective());
    return best;
  }

 private:
  [[nodiscard]] double steps() const {
    return static_cast<double>(job_.evidence.observations.steps);
  }

  [[nodiscard]] uint32_t iteration_of(uint64_t round) const {
    return static_cast<uint32_t>(std::min<uint64_t>(round + 1, job_.options.max_iterations));
  }

  Gatherer& gatherer(size_t worker) {
    if (!gatherers_[worker]) {
      gatherers_[worker] =
          std::make_unique<Gatherer>(job_.neutral->shape(), job_.evidence, monitor_);
    }
    return *gatherers_[worker];
  }

  void run_round(uint64_t round) {
    std::vector<Climb*> active;
    for (Climb& climb : climbs_) {
      if (!climb.has_ended()) active.push_back(&climb);
    }
    const double share = 1 / (job_.options.max_iterations + 1.0);
    const auto done = static_cast<double>(round);
    monitor_.begin(done * share, std::min((done + 1) * share, 1.0),
                   steps() * static_cast<double>(active.size()), iteration_of(round),
                   round == 0 ? std::numeric_limits<double>::quiet_NaN() : climbs_[0].objective());

    // Threads share the starts where the data has too few chunks for them, as has one sequence.
    const size_t threads = job_.options.threads;
    const bool by_start = active.size() > 1 && gatherer(0).chunks() < 4 * threads &&
                          gatherer(0).chunks() < active.size();
    parallel_for(active.size(), by_start ? threads : 1, [&](size_t index, size_t worker) {
      active[index]->iterate(job_, gatherer(worker), by_start ? 1 : threads);
    });
    std::ranges::stable_sort(climbs_, &Climb::is_better_than);

    // On large data the default starts are halved after 16, 32, 64 and 128 iterations.
    constexpr uint64_t kFirstCull = 16;
    if (culls_ && round >= kFirstCull && (round & (round - 1)) == 0) {
      climbs_.resize((climbs_.size() + 1) / 2);
    }
  }

  const TrainingJob& job_;
  Monitor monitor_;
  std::vector<Climb> climbs_;  // the best first
  std::vector<std::unique_ptr<Gatherer>> gatherers_;
  bool culls_ = false;
};

uint64_t count_positive(std::span<const double> values) {
  return static_cast<uint64_t>(std::ranges::count_if(values, [](double x) { return x > 0; }));
}

// A row of probabilities has one fewer than it has entries that may be above 0.
uint64_t count_free_parameters(const Parameters& neutral, const FitOptions& options) {
  const Shape& shape = neutral.shape;
  const auto learns = [&](hmm_parameter which) {
    return !options.is_frozen(which) && !neutral.array(which).empty();
  };
  uint64_t count = learns(HMM_START) ? count_positive(neutral.start) - 1 : 0;
  for (size_t state = 0; learns(HMM_TRANSITIONS) && state < shape.states; ++state) {
    uint64_t entries = count_positive({&neutral.transitions[state * shape.states], shape.states});
    if (learns(HMM_END) && neutral.end[state] > 0) ++entries;
    count += std::max<uint64_t>(entries, 1) - 1;
  }
  for (const hmm_parameter which : {HMM_EMISSIONS, HMM_WEIGHTS}) {
    if (learns(which)) count += count_positive(neutral.array(which)) - shape.states;
  }
  if (learns(HMM_RATES)) count += count_positive(neutral.emission.rates);
  if (learns(HMM_MEANS)) count += neutral.emission.means.size();
  if (learns(HMM_COVARIANCES)) {
    const GaussianLayout layout(shape);
    const uint64_t triangle = uint64_t{shape.features} * (shape.features + 1) / 2;
    count += layout.covariances() * (layout.has_matrices() ? triangle : layout.covariance_size());
  }
  return count;
}

}  // namespace

Fit fit(const TrainingJob& job) {
  Fit result = Race(job).run();
  FitReport& report = result.report;
  if (job.specification.lacks_emissions()) {
    Parameters parameters = result.model->parameters();
    sort_components(job.specification, parameters);
    if (job.evidence.labels == nullptr) {
      sort_states(job.specification, parameters, report.starved_states);
    }
    result.model = std::make_shared<const Model>(std::move(parameters));
  }
  report.free_parameters = count_free_parameters(job.neutral->parameters(), job.options);
  const auto parameters = static_cast<double>(report.free_parameters);
  const auto steps = static_cast<double>(job.evidence.observations.steps);
  report.aic = 2 * parameters - 2 * report.log_likelihood;
  report.bic = std::log(steps) * parameters - 2 * report.log_likelihood;
  return result;
}

}  // namespace hmm
