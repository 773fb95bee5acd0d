// Pair posteriors and sampled paths over several blocks, of which some are scaled and some wide.
#include <cmath>

#include "model/calls.h"

namespace hmm::test {
namespace {

constexpr size_t kStates = 5;
constexpr size_t kSteps = 4500;

// The second block has a step that only the wide kernel can take.
Values scores_with_one_leap(Random& random) {
  Values scores = random_scores(kStates, kSteps, Contrast::kMild, random);
  for (size_t state = 1; state < kStates; ++state) scores[2500 * kStates + state] -= 2000;
  return scores;
}

TEST_CASE("pair posteriors sum to those of both their steps") {
  Random random(1);
  for (const Topology topology : kTopologies) {
    const PlainChain chain = random_chain(kStates, topology, true, random);
    const hmm_model model = handle_of(parameters_of(chain));
    const Values scores = scores_with_one_leap(random);
    Values pairs((kSteps - 1) * kStates * kStates);
    REQUIRE(hmm_pair_posteriors(&model, HMM_SCORES_FLOAT64, scores.data(), kSteps, pairs.data(),
                                nullptr, nullptr) == HMM_OK);
    Values earlier((kSteps - 1) * kStates);
    Values later(earlier.size());
    for (size_t at = 0; at < pairs.size(); ++at) {
      earlier[at / kStates] += pairs[at];
      later[at / (kStates * kStates) * kStates + at % kStates] += pairs[at];
    }
    const Values wanted = solve_plainly(chain, scores).posteriors;
    CHECK(difference(earlier, {wanted.begin(), wanted.end() - kStates}) < 1e-8);
    CHECK(difference(later, {wanted.begin() + kStates, wanted.end()}) < 1e-8);
  }
}

TEST_CASE("sampled paths are possible, and visit each state as its posterior says") {
  constexpr size_t kPaths = 100;
  Random random(2);
  for (const Topology topology : kTopologies) {
    const PlainChain chain = random_chain(kStates, topology, true, random);
    const hmm_model model = handle_of(parameters_of(chain));
    const Values scores = scores_with_one_leap(random);
    Path paths(kPaths * kSteps);
    REQUIRE(hmm_sample_paths(&model, HMM_SCORES_FLOAT64, scores.data(), kSteps, 1, kPaths,
                             paths.data(), nullptr, nullptr) == HMM_OK);
    CHECK(std::isfinite(score_of_path(chain, scores, {paths.end() - kSteps, paths.end()})));
    Values shares(kSteps * kStates);
    for (size_t at = 0; at < paths.size(); ++at) {
      shares[at % kSteps * kStates + paths[at]] += 1.0 / kPaths;
    }
    CHECK(difference(shares, solve_plainly(chain, scores).posteriors) < 0.28);  // 5.6 deviations
  }
}

}  // namespace
}  // namespace hmm::test
