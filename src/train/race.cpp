#include "train/race.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace hmm {
namespace {

class Race {
 public:
  Race(const TrainingJob& job, uint32_t starts)
      : job_(job),
        monitor_(job.options.progress),
        climbs_(starts),
        gatherers_(std::min<size_t>(job.options.threads, starts)) {}

  Climb run(bool halves, const MakeStart& make_start) {
    constexpr uint64_t kFirstHalving = 4;
    monitor_.begin(0, 0, 0, 1);
    monitor_.in_parallel(climbs_.size(), job_.options.threads,
                         [&](size_t index, size_t /*worker*/) {
                           monitor_.advance(0);
                           climbs_[index] = Climb(make_start(static_cast<uint32_t>(index)));
                         });
    uint64_t round = 0;
    for (; !std::ranges::all_of(climbs_, &Climb::has_ended); ++round) {
      run_round(round);
      if (halves && round >= kFirstHalving && std::has_single_bit(round)) {
        climbs_.resize((climbs_.size() + 1) / 2);
      }
    }
    Climb& best = climbs_.front();
    if (job_.options.method == HMM_FIT_VITERBI)
      best.score_all_paths(gatherer(0), job_.options.threads);
    monitor_.begin(1, 1, 0, iteration_of(round - 1), best.objective());
    return std::move(best);
  }

 private:
  [[nodiscard]] uint32_t iteration_of(uint64_t round) const {
    return static_cast<uint32_t>(std::min<uint64_t>(round + 1, job_.options.max_iterations));
  }

  Gatherer& gatherer(size_t worker) {
    std::unique_ptr<Gatherer>& own = gatherers_[worker];
    if (!own) own = std::make_unique<Gatherer>(job_.neutral->shape(), job_.evidence, monitor_);
    return *own;
  }

  void run_round(uint64_t round) {
    std::vector<Climb*> active;
    for (Climb& climb : climbs_) {
      if (!climb.has_ended()) active.push_back(&climb);
    }
    const double rounds = job_.options.max_iterations + 1.0;
    const auto done = static_cast<double>(round);
    const auto steps = static_cast<double>(job_.evidence.observations.steps);
    monitor_.begin(done / rounds, (done + 1) / rounds, steps * static_cast<double>(active.size()),
                   iteration_of(round),
                   round == 0 ? std::numeric_limits<double>::quiet_NaN() : climbs_[0].objective());

    // Threads share the starts where the data has too few chunks for them, as has one sequence.
    const size_t threads = job_.options.threads;
    const bool by_start = gatherer(0).chunks() < std::min(4 * threads, active.size());
    monitor_.in_parallel(active.size(), by_start ? threads : 1, [&](size_t index, size_t worker) {
      active[index]->iterate(job_, gatherer(worker), by_start ? 1 : threads);
    });
    std::ranges::stable_sort(climbs_, &Climb::is_better_than);
  }

  const TrainingJob& job_;
  Monitor monitor_;
  std::vector<Climb> climbs_;  // the best first
  std::vector<std::unique_ptr<Gatherer>> gatherers_;
};

}  // namespace

Climb race(const TrainingJob& job, uint32_t starts, bool halves, const MakeStart& make_start) {
  return Race(job, starts).run(halves, make_start);
}

}  // namespace hmm
