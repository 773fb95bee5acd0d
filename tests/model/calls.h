// Short forms of the C API's calls, for sequences that must succeed.
#pragma once

#include <doctest/doctest.h>

#include <string_view>

#include "oracle/random_chains.h"

namespace hmm::test {

// Symbols, or real values, or score rows.
struct Data {
  Data(const Path& symbols) : type(HMM_INT32), values(symbols.data()), steps(symbols.size()) {}
  Data(const Values& reals) : type(HMM_FLOAT64), values(reals.data()), steps(reals.size()) {}
  Data(const Values& scores, size_t states)
      : type(HMM_SCORES_FLOAT64), values(scores.data()), steps(scores.size() / states) {}

  hmm_data_type type;
  const void* values;
  size_t steps;
};

inline double log_likelihood_of(const hmm_model& model, const Data& data) {
  double result = 1;
  REQUIRE(hmm_forward(&model, data.type, data.values, data.steps, &result, nullptr, nullptr) ==
          HMM_OK);
  return result;
}

inline ScoredPath best_path_of(const hmm_model& model, const Data& data) {
  ScoredPath best{Path(data.steps), 1};
  REQUIRE(hmm_viterbi(&model, data.type, data.values, data.steps, best.path.data(), &best.score,
                      nullptr, nullptr) == HMM_OK);
  return best;
}

inline Values posteriors_of(const hmm_model& model, const Data& data) {
  Values table(data.steps * model.general->states());
  REQUIRE(hmm_posteriors(&model, data.type, data.values, data.steps, table.data(), nullptr, nullptr,
                         nullptr) == HMM_OK);
  return table;
}

// One symbol for each digit, where '1' is symbol 0.
inline Path symbols_of(std::string_view digits) {
  Path symbols;
  for (const char digit : digits) symbols.push_back(digit - '1');
  return symbols;
}

inline Parameters weather() {
  Parameters parameters =
      parameters_of({3, {}, {.7, .2, .1, .3, .5, .2, .4, .2, .4}},
                    {.8, .1, .05, .05, 0, .1, .6, .1, .2, 0, 0, .1, .7, .1, .1});
  parameters.state_names = {"sunny", "cloudy", "rainy"};
  parameters.symbol_names = {"sun", "cloud", "rain", "wind", "hail"};
  return parameters;
}

inline Parameters with_unit_gaussians(const PlainChain& chain, const Values& means) {
  Parameters parameters = parameters_of(chain);
  parameters.shape.family = HMM_GAUSSIAN;
  parameters.emission.means = means;
  parameters.emission.covariances.assign(chain.states, 1);
  return parameters;
}

}  // namespace hmm::test
