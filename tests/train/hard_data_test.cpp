// Data on which other libraries give NaN, an invalid model or a poor one.
#include <algorithm>
#include <cmath>

#include "base/random.h"
#include "oracle/densities.h"
#include "train/training.h"

namespace hmm::test {
namespace {

constexpr Shape kTwoGaussians{.family = HMM_GAUSSIAN, .states = 2};

ModelHandle two_gaussians() {
  return finish(builder(
      kTwoGaussians,
      {{HMM_TRANSITIONS, {.9, .1, .1, .9}}, {HMM_MEANS, {0, 4}}, {HMM_COVARIANCES, {1, 1}}}));
}

Values sticky_chain(size_t states, double stay) {
  Values transitions(states * states, (1 - stay) / static_cast<double>(states - 1));
  for (size_t state = 0; state < states; ++state) transitions[state * (states + 1)] = stay;
  return transitions;
}

Values mapped(Values values, double scale, double shift) {
  for (double& value : values) value = value * scale + shift;
  return values;
}

TEST_CASE("a state far from all the data keeps its parameters, and the report names it") {
  const Fitted fitted = fit(builder({.family = HMM_GAUSSIAN, .states = 3},
                                    {{HMM_MEANS, {0, 1e6, 3}}, {HMM_COVARIANCES, {1, 2, 1}}}),
                            draw(two_gaussians(), {500}, 1));
  CHECK(fitted.starved == std::vector<int32_t>{1});
  CHECK(get(fitted.model, HMM_MEANS)[1] == 1e6);
  CHECK(get(fitted.model, HMM_COVARIANCES)[1] == 2);
  check_near(get(fitted.model, HMM_MEANS), {0, 1e6, 4}, 0.2);
}

TEST_CASE("a start or step whose count underflows stays possible") {
  for (const hmm_fit_method method : {HMM_FIT_BAUM_WELCH, HMM_FIT_VITERBI}) {
    const Fitted fitted =
        fit(builder(kTwoGaussians), reals({0, 1, -1, 0, 100, 101, 99, 100}), {.method = method});
    // 1e-80 twice; a forbidden step would cost thousands of nats more, or all.
    CHECK(score(fitted.model, reals({100, 0})) > -400);
  }
}

TEST_CASE("a state seen only at the last step keeps its transitions") {
  const Fitted fitted =
      fit(builder({.states = 2, .symbols = 2},
                  {{HMM_TRANSITIONS, {.5, .5, .25, .75}}, {HMM_EMISSIONS, {1, 0, 0, 1}}}),
          symbols({0, 0, 0, 0, 1}));
  check_near(get(fitted.model, HMM_TRANSITIONS), {.75, .25, .25, .75}, 1e-15);
  CHECK(fitted.starved.empty());
}

TEST_CASE("data shifted by 1e8, or scaled by 1e-4, gives the same fit") {
  for (const Shape& shape : numeric_shapes(2, 2, 2)) {
    if (shape.family == HMM_POISSON) continue;
    INFO(name_of(shape));
    const Data data = draw(random_model(shape, 3), {400}, 1);
    const Fitted plain = fit(builder(shape), data, {.starts = 1});
    for (const auto& [scale, shift] : {std::pair{1.0, 1e8}, std::pair{1e-4, 0.0}}) {
      Data moved = data;
      moved.reals = mapped(data.reals, scale, shift);
      const Fitted other = fit(builder(shape), moved, {.starts = 1});
      check_near(mapped(get(other.model, HMM_MEANS), 1 / scale, -shift),
                 get(plain.model, HMM_MEANS), 1e-4);
      check_near(mapped(get(other.model, HMM_COVARIANCES), 1 / scale / scale, 0),
                 get(plain.model, HMM_COVARIANCES), 1e-4);
    }
  }
}

TEST_CASE("one step from a start 1e8 away gives the data's own variance") {
  const Shape shape{.family = HMM_GAUSSIAN, .states = 1};
  const ModelHandle start =
      finish(builder(shape, {{HMM_TRANSITIONS, {1}}, {HMM_MEANS, {0}}, {HMM_COVARIANCES, {1e16}}}));
  const ModelHandle next = iterate(start, reals({1e8 - 1, 1e8 + 1, 1e8 - 1, 1e8 + 1}));
  check_near(get(next, HMM_COVARIANCES), {1}, 1e-12);
}

TEST_CASE("the defaults find four states five deviations apart, for every seed") {
  const Shape shape{.family = HMM_GAUSSIAN, .states = 4};
  const ModelHandle truth = finish(builder(shape, {{HMM_TRANSITIONS, sticky_chain(4, 0.9)},
                                                   {HMM_MEANS, {0, 5, 10, 15}},
                                                   {HMM_COVARIANCES, {1, 1, 1, 1}}}));
  for (uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    const Data data = draw(truth, {1000}, seed);
    const Fitted fitted = fit(builder(shape), data, {.seed = seed});
    CHECK(fitted.summary.log_likelihood >= score(truth, data));
    check_near(get(fitted.model, HMM_MEANS), {0, 5, 10, 15}, 0.4);
  }
}

TEST_CASE("the defaults find states that only their variances or their components tell apart") {
  const Shape mixtures{HMM_GAUSSIAN_MIXTURE, HMM_COVARIANCE_DIAGONAL, 2, 0, 1, 2};
  const std::vector<std::pair<Shape, Arrays>> cases = {
      {kTwoGaussians, {{HMM_MEANS, {0, 0}}, {HMM_COVARIANCES, {1, 9}}}},
      {mixtures,
       {{HMM_MEANS, {0, 20, 10, 30}},
        {HMM_COVARIANCES, {1, 1, 1, 1}},
        {HMM_WEIGHTS, {.5, .5, .5, .5}}}}};
  for (auto [shape, arrays] : cases) {
    arrays[HMM_TRANSITIONS] = sticky_chain(2, 0.95);
    const ModelHandle truth = finish(builder(shape, arrays));
    for (uint64_t seed = 0; seed < 3; ++seed) {
      const Data data = draw(truth, {1000}, seed);
      CHECK(fit(builder(shape), data, {.seed = seed}).summary.log_likelihood >= score(truth, data));
    }
  }
}

TEST_CASE("on large data the defaults still find the model, and its rarest symbol") {
  const Shape shape{.states = 2, .symbols = 4};
  const ModelHandle truth = finish(builder(shape, {{HMM_TRANSITIONS, sticky_chain(2, 0.9)},
                                                   {HMM_EMISSIONS, {.9, .1, 0, 0, 0, .2, .8, 0}}}));
  Data data = draw(truth, {300000}, 1);
  data.symbols[12345] = 3;
  const Fitted fitted = fit(builder(shape), data, {.tolerance = 1e-5});
  check_near(get(fitted.model, HMM_EMISSIONS), get(truth, HMM_EMISSIONS), 0.01);
  check_near({score(fitted.model, data)}, {fitted.summary.log_likelihood}, 1e-6);
  CHECK(fitted.history.size() < 6);
}

TEST_CASE("a feature that is constant in one state, or in all, meets the floor") {
  Random random(1);
  Data data{.offsets = {0, 400}};
  for (size_t step = 0; step < 400; ++step) {
    const bool resting = step / 50 % 2 == 0;
    data.reals.insert(data.reals.end(),
                      {random.normal() + (resting ? 0 : 8), resting ? 3 : random.normal(), 7});
  }
  for (const Shape& shape : numeric_shapes(2, 3, 2)) {
    if (shape.family == HMM_POISSON) continue;
    INFO(name_of(shape));
    const Fitted fitted = fit(builder(shape), data, {.variance_floor = 1e-4, .starts = 2});
    CHECK(std::isfinite(fitted.summary.log_likelihood));
    CHECK(fitted.summary.log_likelihood > fitted.history.front());
    const EmissionParameters emission{.covariances = get(fitted.model, HMM_COVARIANCES)};
    const Values resting = covariance_matrix(shape, emission, 0, 0);
    CHECK(resting[4] > 2e-4);  // The feature's variance in the data is about 2.7.
    if (shape.covariance <= HMM_COVARIANCE_FULL) CHECK(resting[4] < 4e-4);
    CHECK(resting[8] >= 0.999e-4);
  }
}

TEST_CASE("another value of a constant feature leaves the path alone") {
  for (const double constant : {0.0, 0.1, 94.3}) {
    const auto with_second = [](double second) {
      Random random(1);
      Data data{.offsets = {0, 500}};
      for (size_t step = 0; step < 500; ++step) {
        data.reals.insert(data.reals.end(), {random.normal() + (step / 50 % 2 ? 3 : 0), second});
      }
      return data;
    };
    for (const auto covariance : {HMM_COVARIANCE_DIAGONAL, HMM_COVARIANCE_FULL}) {
      const Shape shape{
          .family = HMM_GAUSSIAN, .covariance = covariance, .states = 2, .features = 2};
      const ModelHandle model = fit(builder(shape), with_second(constant), {.starts = 2}).model;
      const auto path = [&](double second) {
        std::vector<int32_t> states(500);
        call(hmm_viterbi, model.get(), HMM_FLOAT64, with_second(second).reals.data(), states.size(),
             states.data(), nullptr, nullptr);
        return states;
      };
      INFO(constant, ", ", name_of(shape));
      CHECK(path(72503) == path(constant));
    }
  }
}

TEST_CASE("features that repeat one another keep their own variances") {
  constexpr size_t kSteps = 3000;
  Random random(1);
  Data data{.offsets = {0, kSteps}};
  for (size_t step = 0; step < kSteps; ++step) {
    const bool is_on = step / 100 % 2 == 1;
    const double watts = is_on ? 1000 + 50 * random.normal() : 5 + 1e-4 * random.normal();
    data.reals.insert(data.reals.end(), {watts, watts / 1000});
    data.labels.push_back(is_on ? 1 : 0);
  }
  const BuilderHandle full = builder(
      {.family = HMM_GAUSSIAN, .covariance = HMM_COVARIANCE_FULL, .states = 2, .features = 2});
  const Values counted = get(count(full, data), HMM_COVARIANCES);
  CHECK(counted[4] == doctest::Approx(2500).epsilon(0.1));
  CHECK(counted[5] == doctest::Approx(counted[4] / 1000));

  data.labels.clear();
  const Fitted fitted = fit(full, data, {.starts = 4});
  CHECK(std::ranges::max(get(fitted.model, HMM_COVARIANCES)) == doctest::Approx(counted[4]));
  CHECK(std::ranges::is_sorted(fitted.history));
}

TEST_CASE("too little data still gives a valid model") {
  for (const Shape& shape : all_shapes(4, 2, 3)) {
    INFO(name_of(shape));
    const ModelHandle truth = random_model(shape, 1);
    for (const std::vector<size_t>& lengths :
         {std::vector<size_t>{1}, {1, 1, 1, 1, 1}, {0, 3, 0}, {9}}) {
      const Data data = draw(truth, lengths, 2);
      const Fitted fitted = fit(builder(shape), data, {.max_iterations = 30, .starts = 4});
      REQUIRE(std::isfinite(fitted.summary.log_likelihood));
      check_near({score(fitted.model, data)}, {fitted.summary.log_likelihood}, 1e-6);
    }
  }
}

TEST_CASE("a left-to-right chain keeps its zeros and finds its states in their order") {
  const Shape shape{.family = HMM_GAUSSIAN, .states = 3};
  const Values allowed = {1, 1, 0, 0, 1, 1, 0, 0, 1};
  const ModelHandle truth =
      finish(builder(shape, {{HMM_START, {1, 0, 0}},
                             {HMM_TRANSITIONS, {.9, .1, 0, 0, .9, .1, 0, 0, .9}},
                             {HMM_END, {0, 0, .1}},
                             {HMM_MEANS, {6, 0, 3}},
                             {HMM_COVARIANCES, {1, 1, 1}}}));
  const BuilderHandle topology = builder(shape, {{HMM_ALLOWED_START, {1, 0, 0}},
                                                 {HMM_ALLOWED_TRANSITIONS, allowed},
                                                 {HMM_ALLOWED_END, {0, 0, 1}}});
  const Fitted fitted = fit(topology, draw(truth, std::vector<size_t>(100, 1000), 1),
                            {.start_prior = 1, .transition_prior = 1});
  check_near(fitted.model, truth, 0.15);
  const Values transitions = get(fitted.model, HMM_TRANSITIONS);
  for (size_t i = 0; i < allowed.size(); ++i) CHECK((transitions[i] > 0) == (allowed[i] > 0));
  CHECK(get(fitted.model, HMM_START) == Values{1, 0, 0});
  CHECK(get(fitted.model, HMM_END)[1] == 0);
  CHECK(fitted.summary.free_parameters == 9);
}

TEST_CASE("training does not lose a state that scaling alone would") {
  Values values(601, 0);
  std::fill_n(values.begin() + 1, 200, 3);
  const Fitted fitted = fit(builder(kTwoGaussians, {{HMM_START, {1, 0}},
                                                    {HMM_TRANSITIONS, {.9, .1, 0, 1}},
                                                    {HMM_MEANS, {0, 3}},
                                                    {HMM_COVARIANCES, {1, 1}}}),
                            reals(values), {.max_iterations = 1});
  check_near({fitted.history[0]}, {-1515.497119}, 5e-7);
  check_near({get(fitted.model, HMM_MEANS)[0]}, {600.0 / 601}, 1e-4);
}

TEST_CASE("a symbol that no state emits is named with its step") {
  const BuilderHandle start =
      builder({.states = 2, .symbols = 3}, {{HMM_EMISSIONS, {.5, .5, 0, .1, .9, 0}}});
  set_names(start, HMM_SYMBOL_NAMES, {"a", "b", "never"});
  for (const hmm_fit_method method : {HMM_FIT_BAUM_WELCH, HMM_FIT_VITERBI}) {
    for (const char* part : {"never", "step 3"}) {
      check_fails(HMM_ERROR_IMPOSSIBLE, part,
                  [&] { fit(start, symbols({0, 1, 0, 2, 1}), {.method = method}); });
    }
  }
}

}  // namespace
}  // namespace hmm::test
