// Worked examples and published figures.
#include <algorithm>
#include <cmath>

#include "model/calls.h"
#include "support/simd_targets.h"

namespace hmm::test {
namespace {

TEST_CASE("three sunny days") {
  const hmm_model model = handle_of(weather());
  const Path sunny = {0, 0, 0};
  double log = 0;
  REQUIRE(hmm_path_log_probability(&model, HMM_INT32, nullptr, 3, sunny.data(), &log, nullptr,
                                   nullptr) == HMM_OK);
  CHECK(std::abs(std::exp(log) - 0.16333) < 5e-6);
}

TEST_CASE("the Viterbi table of a BMES chain takes no forbidden step") {
  const hmm_model model = handle_of(
      parameters_of({4, {.5, 0, 0, .5}, {0, .3, .7, 0, 0, .4, .6, 0, .5, 0, 0, .5, .6, 0, 0, .4}},
                    {.5, .5, .5, .5, .9, .1, .4, .6}));
  const Path text = {0, 1};
  Values table(8);
  REQUIRE(hmm_table(&model, HMM_TABLE_VITERBI, HMM_INT32, text.data(), 2, table.data(), nullptr,
                    nullptr) == HMM_OK);
  for (double& value : table) value = std::exp(value);
  CHECK(difference(table, {.25, 0, 0, .2, .2 * .6 * .5, .25 * .3 * .5, .25 * .7 * .1,
                           .2 * .4 * .6}) < 1e-15);
}

TEST_CASE("two coins: head, tail, head, head, tail") {
  const PlainChain chain{2, {.5, .5}, {.95, .05, .1, .9}};
  const Values emissions = {.5, .5, .8, .2};
  const Path flips = {0, 1, 0, 0, 1};
  Values scores;
  for (const int32_t flip : flips) {
    scores.insert(scores.end(), {std::log(emissions[flip]), std::log(emissions[2 + flip])});
  }
  double sum = 0;
  for (const ScoredPath& path : enumerate_paths(chain, scores)) sum += std::exp(path.score);
  const hmm_model model = handle_of(parameters_of(chain, emissions));
  CHECK(difference(log_likelihood_of(model, flips), std::log(sum)) < 1e-14);
  CHECK(best_path_of(model, flips).path == Path(5, 0));
}

TEST_CASE("Li Hang's boxes") {
  const hmm_model model = handle_of(parameters_of(
      {3, {.2, .4, .4}, {.5, .2, .3, .3, .5, .2, .2, .3, .5}}, {.5, .5, .4, .6, .7, .3}));
  const Path balls = {0, 1, 0};
  CHECK(difference(std::exp(log_likelihood_of(model, balls)), 0.130218) < 1e-14);
  CHECK(difference(std::exp(best_path_of(model, balls).score), 0.0147) < 1e-14);
  CHECK(best_path_of(model, balls).path == Path{2, 2, 2});
}

TEST_CASE("the casino of Durbin, Eddy, Krogh and Mitchison") {
  Values emissions(6, 1.0 / 6);
  emissions.insert(emissions.end(), {.1, .1, .1, .1, .1, .5});
  const hmm_model model = handle_of(parameters_of({2, {.5, .5}, {.95, .05, .1, .9}}, emissions));
  const Path rolls = symbols_of(
      "315116246446644245311321631164152133625144543631656626566666651166453132651"
      "245636664631636663162326455236266666625151631222555441666566563564324364131"
      "513465146353411126414626253356366163666466232534413661661163252562462255265"
      "252266435353336233121625364414432335163243633665562466662632666612355245242");
  Path dice(300);
  for (const auto& [first, last] : {std::pair{49, 66}, {79, 112}, {180, 192}, {271, 289}}) {
    std::fill(dice.begin() + first - 1, dice.begin() + last, 1);
  }
  CHECK(best_path_of(model, rolls).path == dice);
}

TEST_CASE("Eisner's ice cream") {
  const hmm_model model =
      handle_of(parameters_of({2, {.5, .5}, {.8, .1, .1, .8}, {.1, .1}}, {.7, .2, .1, .1, .2, .7}));
  const Path cones = symbols_of("233232322313311121113121112332322");
  CHECK(std::abs(std::exp(log_likelihood_of(model, cones)) - 9.1276e-19) < 5e-24);
}

TEST_CASE("a state that scaling would lose comes back") {
  const PlainChain chain{2, {1, 0}, {.9, .1, 0, 1}};
  Path symbols(601);
  std::fill_n(symbols.begin() + 1, 200, 1);
  Values reals;
  for (const int32_t symbol : symbols) reals.push_back(3 * symbol);
  const hmm_model discrete = handle_of(parameters_of(chain, {.99, .01, .01, .99}));
  const hmm_model gaussian = handle_of(with_unit_gaussians(chain, {0, 3}));
  for_each_simd_target([&] {
    CHECK(std::abs(log_likelihood_of(discrete, symbols) + 988.279397) < 1e-6);
    CHECK(std::abs(log_likelihood_of(gaussian, reals) + 1515.497119) < 1e-6);
    CHECK(posteriors_of(discrete, symbols)[2 * 100] == doctest::Approx(1));
    CHECK(posteriors_of(gaussian, reals)[2 * 100] == doctest::Approx(1));
    CHECK(best_path_of(gaussian, reals).path[100] == 0);
  });
}

TEST_CASE("a wild outlier does not blur the steps after it") {
  const hmm_model model = handle_of(with_unit_gaussians({2, {}, {.9, .1, .1, .9}}, {0, 5}));
  const Values reals = {0, 0, 1e12, 5, 5, 0, 0, 5, 5};
  CHECK(best_path_of(model, reals).path == Path{0, 0, 1, 1, 1, 0, 0, 1, 1});
  CHECK(posteriors_of(model, reals)[2 * 6] > 0.99);
}

}  // namespace
}  // namespace hmm::test
