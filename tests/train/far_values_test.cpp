// Sentinels, and other values far from the rest, must not set the scale of floors, priors or
// starts.
#include <algorithm>
#include <cmath>

#include "base/random.h"
#include "oracle/densities.h"
#include "train/training.h"

namespace hmm::test {
namespace {

constexpr double kDeviation = 0.01;

// Two states at 0 and 4 deviations, in each of two features.
Data two_levels(size_t steps, uint64_t seed = 1) {
  constexpr double kHigh = 4 * kDeviation;
  const Shape shape{.family = HMM_GAUSSIAN, .states = 2, .features = 2};
  return draw(finish(builder(shape, {{HMM_TRANSITIONS, {.9, .1, .1, .9}},
                                     {HMM_MEANS, {0, 0, kHigh, kHigh}},
                                     {HMM_COVARIANCES, Values(4, kDeviation * kDeviation)}})),
              {steps}, seed);
}

Shape three_states(hmm_covariance covariance) { return {HMM_GAUSSIAN, covariance, 3, 0, 2}; }

// States `first` and `first` + 1 are the two levels.
void check_levels(const ModelHandle& model, hmm_covariance covariance, size_t first) {
  const EmissionParameters emission{.means = get(model, HMM_MEANS),
                                    .covariances = get(model, HMM_COVARIANCES)};
  for (size_t level = 0; level < 2; ++level) {
    const Values matrix = covariance_matrix(three_states(covariance), emission, first + level, 0);
    check_near(
        {emission.means[2 * (first + level)] / kDeviation, std::sqrt(matrix[0]) / kDeviation},
        {4.0 * static_cast<double>(level), 1}, 0.2);
  }
}

constexpr hmm_covariance kCovariances[] = {HMM_COVARIANCE_DIAGONAL, HMM_COVARIANCE_FULL,
                                           HMM_COVARIANCE_SPHERICAL, HMM_COVARIANCE_TIED};

TEST_CASE("one sentinel gets a state, and the others are fitted as without it") {
  for (const hmm_covariance covariance : kCovariances) {
    for (const double sentinel : {-9999.0, 1e30, 1e100}) {
      for (const size_t features : {1, 2}) {
        INFO("covariance ", covariance, ", sentinel ", sentinel, ", in features ", features);
        Data data = two_levels(1500);
        std::fill_n(&data.reals[1400], features, sentinel);
        check_levels(fit(builder(three_states(covariance)), data).model, covariance,
                     sentinel < 0 ? 1 : 0);
      }
    }
  }
}

TEST_CASE("so it is where the starts' sample is likely to miss the sentinel") {
  for (const hmm_covariance covariance : kCovariances) {
    CAPTURE(covariance);
    Data data = two_levels(40000);
    data.reals[1400] = 1e30;
    check_levels(fit(builder(three_states(covariance)), data, {.tolerance = 1e-4}).model,
                 covariance, 0);
  }
}

TEST_CASE("a start that gives a rare sentinel its own state beats one that blurs all states") {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    Data data = reals(Values(500));
    for (size_t step = 0; step < 500; ++step) {
      data.reals[step] =
          random.uniform() < 0.03 ? -9999 : random.normal() + (step % 20 < 10 ? 0 : 4);
    }
    const Fitted fitted = fit(builder({.family = HMM_GAUSSIAN, .states = 3}), data, {.seed = seed});
    check_near(get(fitted.model, HMM_MEANS), {-9999, 0, 4}, 0.3);
  }
}

TEST_CASE("a spike on a few points among the others does not win") {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    Data data = reals(Values(60));
    for (double& value : data.reals) value = random.normal();
    data.reals[10] = data.reals[30] = data.reals[50] = 1;
    const Fitted fitted =
        fit(builder({.family = HMM_GAUSSIAN, .states = 2}), data, {.seed = seed, .starts = 32});
    CHECK(std::ranges::min(get(fitted.model, HMM_COVARIANCES)) > 1e-7);
  }
}

TEST_CASE("statistics narrow a variance beside a sentinel, however often it comes") {
  for (const double share : {0.0, 0.5}) {
    for (const double sentinel : {-9999.0, 1e30}) {
      INFO("share ", share, ", sentinel ", sentinel);
      Data marked = two_levels(1500);
      Random random(1);
      for (size_t step = 0; step < 1500; ++step) {
        if (step == 700 || random.uniform() < share) marked.reals[2 * step] = sentinel;
      }
      ModelHandle model = finish(builder(three_states(HMM_COVARIANCE_DIAGONAL),
                                         {{HMM_TRANSITIONS, Values(9, 1.0 / 3)},
                                          {HMM_MEANS, {0, 0, .05, .05, sentinel, 0}},
                                          {HMM_COVARIANCES, Values(6, 1e-3)}}));
      for (size_t iteration = 0; iteration < 20; ++iteration) {
        const StatisticsHandle total = statistics_for(model);
        const StatisticsHandle part = statistics_for(model);
        add(part, marked);
        call(hmm_statistics_merge, total.get(), load(model, save(part)).get());
        model = update(total);
      }
      check_levels(model, HMM_COVARIANCE_DIAGONAL, 0);
    }
  }
}

TEST_CASE("a prior and a given floor are relative to the data without its sentinel") {
  Data data = two_levels(1500);
  data.reals[1400] = 1e30;
  const BuilderHandle start = builder(three_states(HMM_COVARIANCE_DIAGONAL));
  check_levels(fit(start, data, {.variance_floor = 0.01}).model, HMM_COVARIANCE_DIAGONAL, 0);
  check_levels(fit(start, data, {.emission_prior = 1}).model, HMM_COVARIANCE_DIAGONAL, 0);
}

TEST_CASE("a feature that seldom changes keeps its scale beside a sentinel") {
  Data data = reals(Values(100000));
  data.labels.resize(100000);
  for (size_t step = 0; step < 100000; ++step) data.reals[step] = step / 9973 % 2 == 0 ? 0 : 2;
  data.reals[50001] = 1e30;
  data.labels[50001] = 1;
  const ModelHandle model = count(builder({.family = HMM_GAUSSIAN, .states = 2}), data);
  check_near(get(model, HMM_COVARIANCES), {1, 0}, 0.01);
}

TEST_CASE("states that lie far apart keep their own variances") {
  Random random(1);
  Data data = reals(Values(1500));
  for (size_t step = 0; step < 1500; ++step) {
    const size_t level = step / 100 % 3;
    data.reals[step] = 1e7 * static_cast<double>(level) + random.normal();
  }
  const ModelHandle model = fit(builder({.family = HMM_GAUSSIAN, .states = 3}), data).model;
  check_near(get(model, HMM_COVARIANCES), {1, 1, 1}, 0.2);
  const ModelHandle tied = fit(builder({HMM_GAUSSIAN, HMM_COVARIANCE_TIED, 3}), data).model;
  const Values own = get(model, HMM_COVARIANCES);
  check_near(get(tied, HMM_COVARIANCES), {(own[0] + own[1] + own[2]) / 3}, 1e-7);
}

}  // namespace
}  // namespace hmm::test
