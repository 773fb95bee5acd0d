// Published runs of Baum-Welch, to their printed digits.
#include <cmath>

#include "train/training.h"

namespace hmm::test {
namespace {

// Major earthquakes in each year from 1900 to 2006 (USGS), as in Zucchini and MacDonald.
Data earthquakes() {
  return symbols({13, 14, 8,  10, 16, 26, 32, 27, 18, 32, 36, 24, 22, 23, 22, 18, 25, 21,
                  21, 14, 8,  11, 14, 23, 18, 17, 19, 20, 22, 19, 13, 26, 13, 14, 22, 24,
                  21, 22, 26, 21, 23, 24, 27, 41, 31, 27, 35, 26, 28, 36, 39, 21, 17, 22,
                  17, 19, 15, 34, 10, 15, 22, 18, 15, 20, 15, 22, 19, 16, 30, 27, 29, 23,
                  20, 16, 21, 21, 25, 16, 18, 15, 18, 14, 10, 15, 8,  15, 6,  11, 8,  7,
                  18, 16, 13, 12, 13, 20, 15, 16, 12, 18, 15, 16, 13, 15, 16, 11, 11});
}

Fitted fit_earthquakes(const Values& rates, const Values& transitions) {
  const Shape shape{.family = HMM_POISSON, .states = static_cast<uint32_t>(rates.size())};
  return fit(builder(shape, {{HMM_RATES, rates}, {HMM_TRANSITIONS, transitions}}), earthquakes(),
             {.tolerance = 1e-12});
}

Values first_and_last(const Values& history) {
  return {-history.at(0), -history.at(1), -history.at(2), -history.back()};
}

TEST_CASE("Zucchini and MacDonald's earthquakes with 2 states") {
  const Fitted fitted = fit_earthquakes({10, 30}, {.9, .1, .1, .9});
  check_near(first_and_last(fitted.history), {413.27542, 343.76023, 343.13618, 341.87870}, 5e-6);
  check_near(get(fitted.model, HMM_RATES), {15.421, 26.018}, 5e-4);
  CHECK(fitted.summary.stop_reason == HMM_STOP_CONVERGED);
  CHECK(fitted.summary.free_parameters == 5);
  check_near({fitted.summary.aic, fitted.summary.bic},
             {2 * 341.8787 + 10, 2 * 341.8787 + 5 * std::log(107)}, 1e-4);
}

TEST_CASE("Zucchini and MacDonald's earthquakes with 3 states") {
  const Fitted fitted = fit_earthquakes({10, 20, 30}, {.8, .1, .1, .1, .8, .1, .1, .1, .8});
  check_near(first_and_last(fitted.history), {342.90781, 332.12143, 330.63689, 328.52748}, 5e-6);
  check_near(get(fitted.model, HMM_RATES), {13.134, 19.713, 29.710}, 5e-4);
}

TEST_CASE("the defaults reach the earthquakes' best fit, in the same order, for every seed") {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    const Fitted fitted =
        fit(builder({.family = HMM_POISSON, .states = 3}), earthquakes(), {.seed = seed});
    check_near({-fitted.summary.log_likelihood}, {328.52748}, 1e-4);
    check_near(get(fitted.model, HMM_RATES), {13.134, 19.713, 29.710}, 5e-3);
    check_near({score(fitted.model, earthquakes())}, {fitted.summary.log_likelihood}, 1e-9);
  }
}

TEST_CASE("one step on Eisner's ice cream") {
  Data eaten = symbols({2, 3, 3, 2, 3, 2, 3, 2, 2, 3, 1, 3, 3, 1, 1, 1, 2,
                        1, 1, 1, 3, 1, 2, 1, 1, 1, 2, 3, 3, 2, 3, 2, 2});
  for (int32_t& cones : eaten.symbols) --cones;
  const auto step_from = [&](const Values& start) {
    const Arrays arrays = {{HMM_START, start},
                           {HMM_TRANSITIONS, {.8, .1, .1, .8}},
                           {HMM_END, {.1, .1}},
                           {HMM_EMISSIONS, {.7, .2, .1, .1, .2, .7}}};
    return fit(builder({.states = 2, .symbols = 3}, arrays), eaten, {.max_iterations = 1}).model;
  };
  const ModelHandle from_even = step_from({.5, .5});
  check_near(get(from_even, HMM_END), {.0153, .0423}, 5e-5);
  check_near(get(from_even, HMM_EMISSIONS), {.6765, .2188, .1047, .0584, .4251, .5165}, 5e-5);
  const ModelHandle from_hot = step_from({.3, .7});
  check_near(get(from_hot, HMM_START), {.0597, .9403}, 5e-5);
  check_near(get(from_hot, HMM_TRANSITIONS), {.8797, .1049, .0921, .8658}, 5e-5);
}

TEST_CASE("the biases of two coins are learnt from the flips alone") {
  const Shape shape{.states = 2, .symbols = 2};
  const ModelHandle coins = finish(
      builder(shape, {{HMM_TRANSITIONS, {.95, .05, .1, .9}}, {HMM_EMISSIONS, {.5, .5, .1, .9}}}));
  const Data flips = draw(coins, {10000}, 1);
  const Fitted fitted = fit(builder(shape), flips);
  CHECK(fitted.summary.log_likelihood >= score(coins, flips));
  check_near(get(fitted.model, HMM_EMISSIONS), get(coins, HMM_EMISSIONS), 0.04);
}

}  // namespace
}  // namespace hmm::test
