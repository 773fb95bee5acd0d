#include "oracle/densities.h"
#include "train/training.h"

namespace hmm::test {
namespace {

enum : int32_t { kB, kM, kE, kS };

BuilderHandle bmes() {
  BuilderHandle made =
      builder({.states = 4, .symbols = 4},
              {{HMM_ALLOWED_START, {1, 0, 0, 1}},
               {HMM_ALLOWED_TRANSITIONS, {0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1}}});
  set_names(made, HMM_STATE_NAMES, {"B", "M", "E", "S"});
  return made;
}

Data words() {
  return {.symbols = {0, 1, 2, 0, 0, 1}, .offsets = {0, 4, 6}, .labels = {kS, kB, kE, kS, kB, kE}};
}

TEST_CASE("counting gives ratios of counts, and even shares where there are none") {
  const ModelHandle model = count(bmes(), words());
  CHECK(get(model, HMM_START) == Values{.5, 0, 0, .5});
  CHECK(get(model, HMM_TRANSITIONS) == Values{0, 0, 1, 0, 0, .5, .5, 0, 0, 0, 0, 1, 1, 0, 0, 0});
  CHECK(get(model, HMM_EMISSIONS) ==
        Values{.5, .5, 0, 0, .25, .25, .25, .25, 0, .5, .5, 0, 1, 0, 0, 0});
}

TEST_CASE("pseudo-counts smooth, and open no forbidden step") {
  const ModelHandle model =
      count(bmes(), words(), {.start_prior = 1, .transition_prior = 1, .emission_prior = 0.5});
  CHECK(get(model, HMM_START) == Values{.5, 0, 0, .5});
  check_near(get(model, HMM_TRANSITIONS),
             {0, .25, .75, 0, 0, .5, .5, 0, 1. / 3, 0, 0, 2. / 3, 2. / 3, 0, 0, 1. / 3}, 1e-15);
  CHECK(get(model, HMM_EMISSIONS)[12] == 2.5 / 4);
}

TEST_CASE("stops are counted with the transitions") {
  const ModelHandle model =
      count(builder({.states = 2, .symbols = 1}, {{HMM_ALLOWED_END, {1, 1}}}),
            {.symbols = {0, 0, 0, 0, 0}, .offsets = {0, 4, 5}, .labels = {0, 0, 0, 1, 0}});
  CHECK(get(model, HMM_TRANSITIONS) == Values{.5, .25, 0, 0});
  CHECK(get(model, HMM_END) == Values{.25, 1});
}

TEST_CASE("<unk> is counted once for each symbol that occurs once") {
  const BuilderHandle named = builder({.states = 2, .symbols = 4});
  set_names(named, HMM_SYMBOL_NAMES, {"the", "cat", "<unk>", "dog"});
  const ModelHandle model =
      count(named, {.symbols = {0, 1, 0, 3}, .offsets = {0, 4}, .labels = {0, 1, 0, 1}});
  CHECK(get(model, HMM_EMISSIONS) == Values{1, 0, 0, 0, 0, .25, .5, .25});
}

TEST_CASE("labels that are unknown or forbidden are refused by their place") {
  const auto refused = [](const BuilderHandle& start, size_t step, int32_t label,
                          const char* part) {
    Data data = words();
    data.labels[step] = label;
    check_fails(HMM_ERROR_DATA, part, [&] { count(start, data); });
  };
  refused(bmes(), 5, kB, "sequence 1, step 1: the step from state \"B\" to state \"B\"");
  refused(bmes(), 4, kM, "state \"M\" is not allowed to start");
  refused(bmes(), 2, HMM_MISSING, "step 2: counting needs every state");
  refused(bmes(), 2, 4, "step 2");
  const Shape shape{.states = 4, .symbols = 4};
  refused(builder(shape, {{HMM_ALLOWED_END, {0, 0, 1, 1}}}), 5, kM,
          "state 1 is not allowed to end");
  Values emissions(16, 0.25);
  emissions[0] = 0;
  emissions[1] = 0.5;
  refused(builder(shape, {{HMM_EMISSIONS, emissions}}), 0, kB, "not allowed to emit symbol 0");
  check_fails(HMM_ERROR_ARGUMENT, "labels", [] { count(bmes(), symbols({0})); });
}

TEST_CASE("counting real data gives each state's mean and covariance, less what is missing") {
  Data data{.reals = {1, 2, 3, 6, 10, 0, 14, kNaN, kNaN, 2, 2, 1},
            .offsets = {0, 6},
            .labels = {0, 0, 1, 1, 1, 0}};
  const ModelHandle diagonal =
      count(builder({.family = HMM_GAUSSIAN, .states = 2, .features = 2}), data);
  check_near(get(diagonal, HMM_MEANS), {2, 3, 12, 1}, 1e-14);
  check_near(get(diagonal, HMM_COVARIANCES), {2. / 3, 14. / 3, 4, 1}, 1e-14);
  const ModelHandle poisson =
      count(builder({.family = HMM_POISSON, .states = 2, .features = 2}), data);
  check_near(get(poisson, HMM_RATES), {2, 3, 12, 1}, 1e-14);
}

TEST_CASE("the emission prior adds steps that are like the data as a whole") {
  const Data data{.reals = {0, 2, 8, 10}, .offsets = {0, 4}, .labels = {0, 0, 1, 1}};
  const ModelHandle model =
      count(builder({.family = HMM_GAUSSIAN, .states = 3}), data, {.emission_prior = 2});
  check_near(get(model, HMM_MEANS), {3, 7, 5}, 1e-14);
  check_near(get(model, HMM_COVARIANCES), {13, 13, 17}, 1e-13);
}

TEST_CASE("counting recovers a model of every family") {
  for (const Shape& shape : all_shapes(2, 2, 2)) {
    INFO(name_of(shape));
    const ModelHandle truth = random_model(shape, 6);
    std::vector<int32_t> states;
    Data data = draw(truth, {2000}, 1, &states);
    const Data unlabelled = data;
    data.labels = states;
    const ModelHandle counted = count(builder(shape), data, {.starts = 2});
    check_near(get(counted, HMM_TRANSITIONS), get(truth, HMM_TRANSITIONS), 0.05);
    CHECK(score(counted, unlabelled) > score(truth, unlabelled) - 3);
    check_near(counted, fit(builder(shape), data, {.starts = 2}).model, 1e-10);
  }
}

TEST_CASE("a tied covariance is the mean of the states' own, whichever of them a stretch lacks") {
  const Shape full{HMM_GAUSSIAN, HMM_COVARIANCE_FULL, 3, 0, 2};
  Data data = draw(random_model(full, 1), {1200}, 1);
  for (int32_t step = 0; step < 1200; ++step) data.labels.push_back(step / 400);
  const Values own = get(count(builder(full), data), HMM_COVARIANCES);
  Values mean(4);
  for (size_t at = 0; at < own.size(); ++at) mean[at % 4] += own[at] / 3;
  const ModelHandle tied = count(builder({HMM_GAUSSIAN, HMM_COVARIANCE_TIED, 3, 0, 2}), data);
  check_near(get(tied, HMM_COVARIANCES), mean, 1e-12);
}

}  // namespace
}  // namespace hmm::test
