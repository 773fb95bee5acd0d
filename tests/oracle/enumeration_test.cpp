// Listing all paths checks the plain code, and the calls that have no plain twin.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "oracle/random_chains.h"

namespace hmm::test {
namespace {

constexpr double kClose = 1e-10;

struct SmallCase {
  PlainChain chain;
  Values scores;
  size_t steps = 0;
  hmm_model model;
  std::vector<ScoredPath> paths;
  double log_likelihood = 0;
  Values posteriors;
  Values pairs;

  [[nodiscard]] hmm_status status() const { return paths.empty() ? HMM_ERROR_IMPOSSIBLE : HMM_OK; }
};

void add_up_paths(SmallCase& small) {
  const size_t n = small.chain.states;
  double sum = 0;
  for (const ScoredPath& each : small.paths) sum += std::exp(each.score - small.paths[0].score);
  small.log_likelihood = std::log(sum) + (small.paths.empty() ? 0 : small.paths[0].score);
  small.posteriors.resize(small.steps * n);
  small.pairs.resize((small.steps - 1) * n * n);
  for (const auto& [path, score] : small.paths) {
    const double share = std::exp(score - small.log_likelihood);
    for (size_t t = 0; t < small.steps; ++t) {
      small.posteriors[t * n + path[t]] += share;
      if (t > 0) small.pairs[((t - 1) * n + path[t - 1]) * n + path[t]] += share;
    }
  }
}

const std::vector<SmallCase>& small_cases() {
  static const std::vector<SmallCase> cases = [] {
    std::vector<SmallCase> all(360);
    Random random(1);
    for (size_t i = 0; i < all.size(); ++i) {
      SmallCase& small = all[i];
      small.chain = random_chain(1 + random.below(4), kTopologies[i % 6], i % 5 < 2, random);
      small.steps = 1 + random.below(5);
      small.scores = random_scores(small.chain.states, small.steps, kContrasts[i / 6 % 3], random);
      small.model = handle_of(parameters_of(small.chain));
      small.paths = enumerate_paths(small.chain, small.scores);
      add_up_paths(small);
    }
    return all;
  }();
  return cases;
}

TEST_CASE("the plain code agrees with the list of all paths") {
  size_t impossible = 0;
  for (const SmallCase& small : small_cases()) {
    const PlainAnswers plain = solve_plainly(small.chain, small.scores);
    CHECK(difference(plain.log_likelihood, small.log_likelihood) < kClose);
    CHECK(difference(plain.posteriors, small.posteriors) < kClose);
    Values counts(plain.counts.size());
    for (size_t i = 0; i < small.pairs.size(); ++i) counts[i % counts.size()] += small.pairs[i];
    CHECK(difference(plain.counts, counts) < kClose);
    impossible += small.paths.empty() ? 1 : 0;
    if (small.paths.empty()) continue;
    CHECK(difference(plain.best_score, small.paths[0].score) < kClose);
    CHECK(plain.best_path == small.paths[0].path);
  }
  CHECK(impossible > 0);
}

TEST_CASE("the best paths are the top of the list") {
  for (const SmallCase& small : small_cases()) {
    for (const size_t wanted : {1, 7, 100}) {
      Path paths(wanted * small.steps);
      Values scores(wanted);
      size_t found = 0;
      CHECK(hmm_best_paths(&small.model, HMM_SCORES_FLOAT64, small.scores.data(), small.steps,
                           wanted, paths.data(), scores.data(), &found, nullptr,
                           nullptr) == small.status());
      REQUIRE(found == std::min(wanted, small.paths.size()));
      for (size_t k = 0; k < found; ++k) {
        CHECK(difference(scores[k], small.paths[k].score) < kClose);
        CHECK(std::ranges::equal(small.paths[k].path,
                                 std::span(paths).subspan(k * small.steps, small.steps)));
      }
    }
  }
}

TEST_CASE("pair posteriors and the probability of a path agree with the list") {
  for (const SmallCase& small : small_cases()) {
    Values pairs(small.pairs.size());
    CHECK(hmm_pair_posteriors(&small.model, HMM_SCORES_FLOAT64, small.scores.data(), small.steps,
                              pairs.data(), nullptr, nullptr) == small.status());
    if (!small.paths.empty()) CHECK(difference(pairs, small.pairs) < kClose);

    Path path(small.steps);
    for (size_t t = 0; t < small.steps; ++t) path[t] = static_cast<int32_t>(t % small.chain.states);
    double score = 0;
    CHECK(hmm_path_log_probability(&small.model, HMM_SCORES_FLOAT64, small.scores.data(),
                                   small.steps, path.data(), &score, nullptr, nullptr) == HMM_OK);
    CHECK(difference(score, score_of_path(small.chain, small.scores, path)) < kClose);
  }
}

TEST_CASE("posterior decoding gives the possible path with the most states right") {
  for (const SmallCase& small : small_cases()) {
    const auto states_right = [&](const Path& path) {
      double sum = 0;
      for (size_t t = 0; t < path.size(); ++t)
        sum += small.posteriors[t * small.chain.states + path[t]];
      return sum;
    };
    Path path(small.steps);
    CHECK(hmm_posterior_decode(&small.model, HMM_SCORES_FLOAT64, small.scores.data(), small.steps,
                               path.data(), nullptr, nullptr) == small.status());
    if (small.paths.empty()) continue;
    double most = 0;
    for (const ScoredPath& each : small.paths) most = std::max(most, states_right(each.path));
    CHECK(std::isfinite(score_of_path(small.chain, small.scores, path)));
    CHECK(difference(states_right(path), most) < kClose);
  }
}

TEST_CASE("paths are drawn as often as their posterior says") {
  constexpr size_t kDraws = 2000;
  for (const SmallCase& small : std::span(small_cases()).first(36)) {
    Path paths(kDraws * small.steps);
    CHECK(hmm_sample_paths(&small.model, HMM_SCORES_FLOAT64, small.scores.data(), small.steps, 5,
                           kDraws, paths.data(), nullptr, nullptr) == small.status());
    if (small.paths.empty()) continue;
    std::map<Path, size_t> drawn;
    for (const int32_t* at = paths.data(); at != paths.data() + paths.size(); at += small.steps) {
      ++drawn[Path(at, at + small.steps)];
    }
    size_t possible = 0;
    for (const auto& [path, score] : small.paths) {
      const double expected = kDraws * std::exp(score - small.log_likelihood);
      CHECK(std::abs(static_cast<double>(drawn[path]) - expected) < 5 * std::sqrt(expected) + 3);
      possible += drawn[path];
    }
    CHECK(possible == kDraws);
  }
}

}  // namespace
}  // namespace hmm::test
