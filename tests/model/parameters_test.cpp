#include <limits>

#include "model/calls.h"
#include "support/errors.h"

namespace hmm::test {
namespace {

template <class Change>
void check_model_fails(hmm_status status, const std::string& part, const Change& change) {
  Parameters parameters = weather();
  change(parameters);
  check_fails(status, part, [&] { const Model model(parameters); });
}

template <class Change>
void check_invalid(const std::string& part, const Change& change) {
  check_model_fails(HMM_ERROR_MODEL, part, change);
}

TEST_CASE("a row that is really off is refused by name and sum") {
  check_invalid("transitions of state " + quote("rainy") + " sum to 1.4",
                [](Parameters& p) { p.transitions[8] = .8; });
  check_invalid("emissions of state " + quote("cloudy") + " sum to 0.9",
                [](Parameters& p) { p.emission.probabilities[6] = .5; });
  check_invalid("start probabilities sum to 0.986",
                [](Parameters& p) { p.start = {.333, .333, .32}; });
  check_invalid("start probabilities sum to 0,", [](Parameters& p) { p.start = {0, 0, 0}; });
  check_invalid("transitions and the end of state " + quote("sunny") + " sum to 1.1",
                [](Parameters& p) { p.end = {.1, 0, 0}; });
}

TEST_CASE("values that are no probabilities are refused") {
  check_invalid("transitions: a value for state " + quote("cloudy") + " is NaN",
                [](Parameters& p) { p.transitions[4] = std::numeric_limits<double>::quiet_NaN(); });
  check_invalid("-0.5, which is negative", [](Parameters& p) { p.start = {1.5, -.5, 0}; });
  check_invalid("there are 2 values, and this model takes 3",
                [](Parameters& p) { p.start = {.5, .5}; });
  check_invalid("the transitions are missing", [](Parameters& p) { p.transitions.clear(); });
  check_invalid("means: there are 1", [](Parameters& p) { p.emission.means = {1}; });
}

TEST_CASE("bad names and shapes are refused") {
  check_invalid("two states are named", [](Parameters& p) { p.state_names[2] = "sunny"; });
  check_invalid("symbol 1 is empty", [](Parameters& p) { p.symbol_names[1] = ""; });
  check_invalid("not UTF-8", [](Parameters& p) { p.symbol_names[1] = "\xFF"; });
  check_invalid("holds a NUL", [](Parameters& p) { p.symbol_names[1].push_back('\0'); });
  check_invalid("2 state names for 3", [](Parameters& p) { p.state_names.pop_back(); });
  check_invalid("at least one state", [](Parameters& p) { p.shape.states = 0; });
  check_model_fails(HMM_ERROR_LIMIT, "states", [](Parameters& p) { p.shape.states = 8193; });
  check_model_fails(HMM_ERROR_LIMIT, "values in the emissions", [](Parameters& p) {
    p.shape.states = 8192;
    p.shape.symbols = 1000000;
  });
}

TEST_CASE("rounding is normalised once") {
  for (const Values& start :
       {Values{.33, .33, .33}, Values{.33F, .33F, .33F}, Values{.17, .17, .67},
        Values{.1F, .2F, .7F}, Values{.333, .5, .17}}) {
    Parameters parameters = weather();
    parameters.start = start;
    const Model model(parameters);
    const Values& stored = model.parameters().start;
    CHECK(difference(stored[0] + stored[1] + stored[2], 1) < 1e-15);
    CHECK(model.parameters().transitions == parameters.transitions);
    CHECK(Model(model.parameters()).parameters() == model.parameters());
  }
}

TEST_CASE("a model reads back") {
  const hmm_model model = handle_of(weather());
  hmm_shape shape = {.size = sizeof shape};
  REQUIRE(hmm_model_get_shape(&model, &shape, nullptr) == HMM_OK);
  CHECK(shape.states == 3);
  CHECK(shape.symbols == 5);
  Values values(3);
  size_t count = 0;
  CHECK(hmm_model_get(&model, HMM_START, values.data(), 3, &count, nullptr) == HMM_OK);
  CHECK(values == Values(3, 1.0 / 3));
  CHECK(hmm_model_get(&model, HMM_EMISSIONS, values.data(), 3, &count, nullptr) ==
        HMM_ERROR_BUFFER_TOO_SMALL);
  CHECK(count == 15);
  CHECK(hmm_model_get(&model, HMM_END, nullptr, 0, &count, nullptr) == HMM_OK);
  CHECK(count == 0);
  CHECK(hmm_model_name(&model, HMM_STATE_NAMES, 2) == std::string("rainy"));
  CHECK(hmm_model_name(&model, HMM_STATE_NAMES, 3) == nullptr);
  CHECK(hmm_model_name(&model, 7, 0) == nullptr);
}

TEST_CASE("symbols are found by name, by number without names, or as unknown") {
  Parameters parameters = weather();
  const uint64_t offsets[] = {0, 4, 7};
  Path symbols(2);
  const auto encode = [&](const char* names, hmm_error* error) {
    const hmm_model model = handle_of(parameters);
    return hmm_model_encode(&model, names, offsets, 2, symbols.data(), error);
  };
  CHECK(encode("hailsun", nullptr) == HMM_OK);
  CHECK(symbols == Path{4, 0});
  check_refused(HMM_ERROR_DATA, "fog", [&](hmm_error* error) { return encode("hailfog", error); });
  parameters.symbol_names[3] = kUnknownSymbol;
  CHECK(encode("rainfog", nullptr) == HMM_OK);
  CHECK(symbols == Path{2, 3});
  parameters.symbol_names.clear();
  CHECK(encode("0001004", nullptr) == HMM_OK);
  CHECK(symbols == Path{1, 4});
  CHECK(encode("0001005", nullptr) == HMM_ERROR_DATA);
}

}  // namespace
}  // namespace hmm::test
