#include "train/training.h"

namespace hmm::test {
namespace {

constexpr Shape kCoins{.states = 2, .symbols = 2};

TEST_CASE("a model made from arrays gives them back, and so does its builder") {
  const Values transitions = {.5, .4, .2, .7};
  const Values end = {.1, .1};
  const Values emissions = {1, 0, .25, .75};
  hmm_model* made = nullptr;
  call(hmm_model_create_categorical, 2, 2, nullptr, transitions.data(), end.data(),
       emissions.data(), &made);
  const ModelHandle model(made, hmm_model_free);
  CHECK(get(model, HMM_START) == Values{.5, .5});
  CHECK(get(model, HMM_TRANSITIONS) == transitions);
  CHECK(get(model, HMM_END) == end);
  CHECK(get(model, HMM_EMISSIONS) == emissions);
  CHECK(arrays_of(finish(builder(model))) == arrays_of(model));

  check_fails(HMM_ERROR_ARGUMENT, "NULL", [&] {
    call(hmm_model_create_categorical, 2, 2, nullptr, nullptr, nullptr, emissions.data(), &made);
  });
  CHECK(made == nullptr);
}

TEST_CASE("a builder stays usable after a refusal") {
  const BuilderHandle coins =
      builder(kCoins, {{HMM_TRANSITIONS, {.5, .5, .6, .8}}, {HMM_EMISSIONS, {.5, .5, .1, .9}}});
  set_names(coins, HMM_STATE_NAMES, {"fair", "loaded"});
  check_fails(HMM_ERROR_MODEL, "loaded", [&] { finish(coins); });
  check_fails(HMM_ERROR_MODEL, "1.4", [&] { fit(coins, symbols({0})); });
  CHECK_THROWS_AS(set_names(coins, HMM_STATE_NAMES, {"same", "same"}), Error);

  call(hmm_builder_set, coins.get(), HMM_TRANSITIONS, nullptr, 0);
  check_fails(HMM_ERROR_MODEL, "transitions", [&] { finish(coins); });
  set_names(coins, HMM_SYMBOL_NAMES, {"head", "tail"});
  const ModelHandle fitted = fit(coins, symbols({0, 1})).model;
  CHECK(std::string(hmm_model_name(fitted.get(), HMM_STATE_NAMES, 1)) == "loaded");
  CHECK(std::string(hmm_model_name(fitted.get(), HMM_SYMBOL_NAMES, 1)) == "tail");
}

TEST_CASE("arrays that do not suit the shape are refused") {
  check_fails(HMM_ERROR_ARGUMENT, "needs 4 values, not 3",
              [] { builder(kCoins, {{HMM_TRANSITIONS, {1, 0, 0}}}); });
  check_fails(HMM_ERROR_ARGUMENT, "has no means", [] { builder(kCoins, {{HMM_MEANS, {1, 0}}}); });
  check_fails(HMM_ERROR_ARGUMENT, "not known", [] { builder(kCoins, {{11, {1}}}); });
  check_fails(HMM_ERROR_ARGUMENT, "0 and 1",
              [] { builder(kCoins, {{HMM_ALLOWED_START, {1, .5}}}); });
  check_fails(HMM_ERROR_LIMIT, "states", [] { builder({.states = 100000, .symbols = 2}); });
}

TEST_CASE("a mask cuts the arrays that start a fit, but not those that are final") {
  const Values even = {.5, .5, .5, .5};
  const BuilderHandle masked = builder(
      kCoins,
      {{HMM_TRANSITIONS, even}, {HMM_EMISSIONS, even}, {HMM_ALLOWED_TRANSITIONS, {1, 1, 0, 1}}});
  CHECK(get(fit(masked, symbols({0, 1, 0})).model, HMM_TRANSITIONS)[2] == 0);
  check_fails(HMM_ERROR_MODEL, "not allowed", [&] { finish(masked); });
  check_fails(HMM_ERROR_MODEL, "frozen",
              [&] { fit(masked, symbols({0}), {.frozen = 1U << HMM_TRANSITIONS}); });
}

TEST_CASE("a topology with no way in or out is refused") {
  check_fails(HMM_ERROR_MODEL, "no state is allowed to start",
              [] { fit(builder(kCoins, {{HMM_ALLOWED_START, {0, 0}}}), symbols({0})); });
  check_fails(HMM_ERROR_MODEL, "state 1 is allowed neither", [] {
    fit(builder(kCoins, {{HMM_ALLOWED_TRANSITIONS, {1, 1, 0, 0}}}), symbols({0}));
  });
}

}  // namespace
}  // namespace hmm::test
