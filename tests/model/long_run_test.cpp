// Sampling, and the stationary distribution.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/calls.h"
#include "support/simd_targets.h"

namespace hmm::test {
namespace {

Values stationary_of(const PlainChain& chain) {
  const hmm_model model = handle_of(parameters_of(chain));
  Values shares(chain.states);
  REQUIRE(hmm_stationary(&model, shares.data(), nullptr) == HMM_OK);
  return shares;
}

TEST_CASE("the stationary distribution of chains that mix, cycle, split or stop") {
  CHECK(difference(stationary_of({2, {1, 0}, {.95, .05, .1, .9}}), {2.0 / 3, 1.0 / 3}) < 1e-15);
  CHECK(difference(stationary_of({2, {1, 0}, {1, 1e-200, 3e-200, 1}}), {.75, .25}) < 1e-13);
  CHECK(difference(stationary_of({2, {1, 0}, {0, 1, 1, 0}}), {.5, .5}) < 1e-15);
  CHECK(difference(
            stationary_of({4, {0, 1, 0, 0}, {1, 0, 0, 0, .1, .6, .3, 0, 0, 0, 0, 1, 0, 0, .5, .5}}),
            {.25, 0, .25, .5}) < 1e-15);
  CHECK(difference(stationary_of({2, {1, 0}, {0, 1, 0, .75}, {0, .25}}), {.2, .8}) < 1e-15);
}

TEST_CASE("the stationary distribution is where a lazy copy of the chain settles") {
  Random random(1);
  for (const Topology topology :
       {Topology::kFull, Topology::kWithZeros, Topology::kLeftToRight, Topology::kScattered}) {
    constexpr size_t kStates = 140;
    const PlainChain chain = random_chain(kStates, topology, false, random);
    Values now = chain.start;
    for (size_t step = 0; step < 3000; ++step) {
      const Values before = now;
      for (size_t i = 0; i < kStates; ++i) {
        for (size_t j = 0; j < kStates; ++j)
          now[j] += before[i] * chain.transitions[i * kStates + j];
      }
      for (double& share : now) share /= 2;
    }
    CHECK(difference(stationary_of(chain), now) < 1e-10);
  }
}

TEST_CASE("the stationary distribution of a chain of many states, in several closed classes") {
  // State i is in class i % 4, which leads anywhere if it is 3. Each other class has even shares,
  // as its steps are a mixture of rotations; the symmetry gives each a third of the time.
  constexpr size_t kStates = 300;
  Random random(2);
  PlainChain chain{kStates, Values(kStates), Values(kStates * kStates)};
  chain.start[7] = 1;
  Values rotations(kStates / 4);
  for (double& weight : rotations) weight = random.uniform();
  const double total = std::accumulate(rotations.begin(), rotations.end(), 0.0);
  Values wanted(kStates);
  for (size_t i = 0; i < kStates; ++i) {
    for (size_t j = 0; j < kStates; ++j) {
      const size_t turn = (j + kStates - i) % kStates;
      const double within = turn % 4 == 0 ? rotations[turn / 4] / total : 0;
      chain.transitions[i * kStates + j] = i % 4 == 3 ? 1.0 / kStates : within;
    }
    wanted[i] = i % 4 == 3 ? 0 : 4.0 / 3 / kStates;
  }
  for_each_simd_target([&] { CHECK(difference(stationary_of(chain), wanted) < 1e-15); });
}

TEST_CASE("stationary shares may span more than a double's range") {
  constexpr size_t kStates = 400;
  PlainChain chain{kStates, Values(kStates, 1.0 / kStates), Values(kStates * kStates)};
  for (size_t i = 0; i < kStates; ++i) {
    chain.transitions[i * kStates + std::min(i + 1, kStates - 1)] += 100.0 / 101;
    chain.transitions[i * kStates + std::max<size_t>(i, 1) - 1] += 1.0 / 101;
  }
  const Values shares = stationary_of(chain);
  CHECK(difference(shares[kStates - 1], .99) < 1e-12);
  CHECK(difference(shares[kStates - 101] * 1e200, .99) < 1e-12);
  CHECK(shares[0] == 0);
}

TEST_CASE("a sample follows the model, and its seed") {
  constexpr size_t kSteps = 40000;
  const Parameters parameters = weather();
  const hmm_model model = handle_of(parameters);
  Path states(kSteps);
  Path symbols(kSteps);
  size_t steps = 0;
  REQUIRE(hmm_sample(&model, 7, kSteps, states.data(), HMM_INT32, symbols.data(), &steps,
                     nullptr) == HMM_OK);
  REQUIRE(steps == kSteps);
  Values visits(3);
  Values transitions(9);
  Values emissions(15);
  for (const int32_t state : states) ++visits[state];
  for (size_t t = 0; t + 1 < kSteps; ++t) {
    transitions[states[t] * 3 + states[t + 1]] += 1 / visits[states[t]];
    emissions[states[t] * 5 + symbols[t]] += 1 / visits[states[t]];
  }
  CHECK(difference(transitions, parameters.transitions) < 0.02);
  CHECK(difference(emissions, parameters.emission.probabilities) < 0.02);
  CHECK(emissions[4] + emissions[9] + emissions[10] == 0);

  Path again(kSteps);
  CHECK(hmm_sample(&model, 7, kSteps, again.data(), HMM_INT32, nullptr, &steps, nullptr) == HMM_OK);
  CHECK(again == states);
  CHECK(hmm_sample(&model, 8, kSteps, again.data(), HMM_INT32, nullptr, &steps, nullptr) == HMM_OK);
  CHECK(again != states);
  CHECK(hmm_sample(&model, 7, 1, nullptr, HMM_FLOAT32, again.data(), &steps, nullptr) ==
        HMM_ERROR_ARGUMENT);
}

TEST_CASE("a sample stops as the model says") {
  const hmm_model model = handle_of(parameters_of({2, {1, 0}, {0, 1, 0, .75}, {0, .25}}));
  double total = 0;
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    size_t steps = 0;
    REQUIRE(hmm_sample(&model, seed, 1000, nullptr, HMM_INT32, nullptr, &steps, nullptr) == HMM_OK);
    REQUIRE(steps >= 2);
    total += static_cast<double>(steps);
  }
  CHECK(std::abs(total / 2000 - 5) < 0.3);
}

}  // namespace
}  // namespace hmm::test
