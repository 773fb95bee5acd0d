#include "format/json_model.h"

#include <doctest/doctest.h>

#include <string>

#include "model/model.h"
#include "oracle/densities.h"
#include "support/errors.h"

namespace hmm::test {
namespace {

constexpr std::string_view kCoins = R"({"states": ["fair", "loaded"],
 "start": [0.5, 0.5],
 "transitions": [[0.95, 0.05],
                 [0.1, 0.9]],
 "emissions": {"type": "categorical", "symbols": ["head", "tail"],
               "probabilities": [[0.5, 0.5], [0.8, 0.2]]}})";

Parameters read(std::string_view text) { return read_json_model(text).general->parameters(); }

std::string coins_with(std::string_view old, std::string_view replacement) {
  std::string text(kCoins);
  for (size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + replacement.size())) {
    text.replace(at, old.size(), replacement);
  }
  return text;
}

std::string two_states(std::string_view emissions) {
  return concat(R"({"transitions": [[1, 0], [0, 1]], "emissions": {)", emissions, "}}");
}

void refused(hmm_status status, const std::string& part, std::string_view text) {
  check_fails(status, part, [&] { read_json_model(text); });
}

TEST_CASE("a JSON model is read as people save it") {
  const Parameters coins = read(kCoins);
  CHECK(coins.shape == Shape{.states = 2, .symbols = 2});
  CHECK(coins.transitions == std::vector<double>{0.95, 0.05, 0.1, 0.9});
  CHECK(coins.symbol_names == std::vector<std::string>{"head", "tail"});
  CHECK(read(concat("\xEF\xBB\xBF", kCoins)) == coins);
  CHECK(read(coins_with("\n", "\r\n")) == coins);
  CHECK(read(coins_with("\n", " // a remark\n")) == coins);
  CHECK(read(coins_with(R"("start": [0.5, 0.5],)", "")) == coins);
}

TEST_CASE("the keys and the nesting give the kind of covariance") {
  const auto shape = [](std::string_view emissions) { return read(two_states(emissions)).shape; };
  CHECK(shape(R"("type": "gaussian", "means": [[0], [3]], "variances": [[1], [1]])") ==
        Shape{HMM_GAUSSIAN, HMM_COVARIANCE_DIAGONAL, 2});
  CHECK(shape(R"("type": "gaussian", "means": [[0, 1], [3, 4]], "variances": [1, 2])") ==
        Shape{HMM_GAUSSIAN, HMM_COVARIANCE_SPHERICAL, 2, 0, 2});
  CHECK(shape(R"("type": "gaussian", "means": [0, 3], "covariances": [[1], [1]])") ==
        Shape{HMM_GAUSSIAN, HMM_COVARIANCE_FULL, 2});
  CHECK(shape(R"("type": "poisson", "rates": [15.4, 26])") ==
        Shape{.family = HMM_POISSON, .states = 2});
  CHECK(shape(R"("type": "scores")") == Shape{.family = HMM_EXTERNAL_SCORES, .states = 2});
}

TEST_CASE("every family comes back from JSON bit for bit") {
  Random random(1);
  for (const uint32_t size : {1U, 3U}) {
    for (const Shape& shape : numeric_shapes(2, size, size)) {
      Parameters parameters{shape,
                            {1. / 3, 2. / 3},
                            {0.33, 0.33, 5e-324, 0.9},
                            {0.33, 0.1},
                            random_numeric_parameters(shape, random),
                            {"晴 \"a\"\\", "two\nlines"}};
      for (size_t i = 0; i < size; ++i) parameters.feature_names.push_back(concat("x", i));
      if (!parameters.emission.means.empty()) parameters.emission.means[0] = -0.0;
      const StoredModel model{
          .general = std::make_shared<const Model>(parameters), .name = "mine", .notice = "CC0\n"};
      const std::string text = write_json_model(model);
      const StoredModel again = read_json_model(text);
      CHECK(again.general->parameters() == model.general->parameters());
      CHECK(again.name == model.name);
      CHECK(again.notice == model.notice);
      CHECK(write_json_model(again) == text);
    }
  }
  CHECK(read(write_json_model(read_json_model(kCoins))) == read(kCoins));
}

TEST_CASE("a key that is misspelt, repeated, missing or of another family is named") {
  refused(HMM_ERROR_FORMAT, "line 2: the key \"strat\" is not known", coins_with("start", "strat"));
  refused(HMM_ERROR_FORMAT, "line 5: the key \"rates\"", coins_with("symbols", "rates"));
  refused(HMM_ERROR_FORMAT, "line 3: the key \"start\" is repeated",
          coins_with("transitions", "start"));
  refused(HMM_ERROR_FORMAT, "lacks the key \"means\"", two_states(R"("type": "gaussian")"));
  refused(HMM_ERROR_FORMAT, "the types are categorical", coins_with("categorical", "discrete"));
  refused(HMM_ERROR_FORMAT, "exactly one",
          two_states(R"("type": "gaussian", "means": [0, 1], "variances": [1, 1], "tied": [[1]])"));
  refused(HMM_ERROR_VERSION, "upgrade", R"({"version": 2, "novelty": 1})");
}

TEST_CASE("a bad row is named") {
  refused(HMM_ERROR_MODEL, "line 4: \"transitions\" for state \"loaded\" has 3 items but needs 2",
          coins_with("[0.1, 0.9]", "[0.1, 0.9, 0]"));
  refused(HMM_ERROR_MODEL, "one for each symbol", coins_with("\"tail\"", "\"tail\", \"edge\""));
  refused(HMM_ERROR_MODEL, "1.4", coins_with("[0.1, 0.9]", "[0.5, 0.9]"));
  refused(HMM_ERROR_MODEL, "quotes", coins_with("[0.1, 0.9]", R"(["0.1", "0.9"])"));
  refused(HMM_ERROR_MODEL, "must hold lists",
          two_states(R"("type": "categorical", "probabilities": [1, 1])"));
  refused(HMM_ERROR_FORMAT, "line 4: \"transitions\": null", coins_with("0.9]]", "null]]"));
  refused(HMM_ERROR_FORMAT, "line 4: \"transitions\": a list must hold only",
          coins_with("[0.1, 0.9]", "0.1"));
}

TEST_CASE("text that is no model is refused by line") {
  refused(HMM_ERROR_FORMAT, "line 4: this is not valid JSON", coins_with("0.9]]", "0.9,]]"));
  refused(HMM_ERROR_FORMAT, "line 4: this is not valid JSON", coins_with("0.9]]", "1e999]]"));
  refused(HMM_ERROR_FORMAT, "line 6: this is not valid JSON", concat(kCoins, "}"));
  refused(HMM_ERROR_FORMAT, "line 5: the file is neither", coins_with("head", "t\xEAte"));
  refused(HMM_ERROR_FORMAT, "UTF-8", std::string("{\0}\0", 4));
  refused(HMM_ERROR_FORMAT, "starts with {", "[1]");
  refused(HMM_ERROR_FORMAT, "deeper", "{\"start\": " + std::string(100000, '['));
  for (size_t length = 0; length < kCoins.size(); ++length) {
    refused(HMM_ERROR_FORMAT, "line ", kCoins.substr(0, length));
  }
}

}  // namespace
}  // namespace hmm::test
