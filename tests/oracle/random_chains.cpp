#include "oracle/random_chains.h"

#include <cmath>
#include <numeric>

#include "base/log_math.h"

namespace hmm::test {
namespace {

double random_weight(size_t from, size_t to, size_t states, Topology topology, Random& random) {
  const double weight = 0.05 + random.uniform();
  const size_t ahead = (to + states - from) % states;
  switch (topology) {
    case Topology::kFull: return weight;
    case Topology::kWithZeros: return ahead == 1 % states || random.below(2) == 0 ? weight : 0;
    case Topology::kWithTinySteps: return ahead == 0 ? weight : std::exp(-700 * random.uniform());
    case Topology::kLeftToRight: return to >= from && ahead <= 2 ? weight : 0;
    case Topology::kBanded: return ahead <= 1 || ahead + 1 == states ? weight : 0;
    case Topology::kScattered: return ahead == 5 % states || random.below(states) == 0 ? weight : 0;
  }
  return 0;
}

void append_normalised(const Values& row, double total, Values& out) {
  const double sum = std::accumulate(row.begin(), row.end(), 0.0);
  for (const double weight : row) out.push_back(weight / sum * total);
}

}  // namespace

PlainChain random_chain(size_t states, Topology topology, bool with_end, Random& random) {
  PlainChain chain{states};
  Values row(states);
  for (size_t j = 0; j < states; ++j) row[j] = random_weight(0, j, states, topology, random);
  append_normalised(row, 1, chain.start);
  for (size_t i = 0; i < states; ++i) {
    const double stop = with_end && (i + 1 == states || random.below(3) > 0) ? random.uniform() : 0;
    if (with_end) chain.end.push_back(stop);
    for (size_t j = 0; j < states; ++j) row[j] = random_weight(i, j, states, topology, random);
    append_normalised(row, 1 - stop, chain.transitions);
  }
  return chain;
}

Values random_scores(size_t states, size_t steps, Contrast contrast, Random& random) {
  Values scores;
  for (size_t t = 0; t < steps; ++t) {
    const bool peaked = contrast == Contrast::kPeaked ||
                        (contrast == Contrast::kRareOutliers && random.below(300) == 0);
    const size_t spared = random.below(states);
    for (size_t j = 0; j < states; ++j) {
      const bool zero = contrast == Contrast::kWithZeros && j != spared && random.below(5) == 0;
      scores.push_back(zero ? kLogZero : 1 - random.uniform() * (peaked ? 2000 : 6));
    }
  }
  return scores;
}

Parameters parameters_of(const PlainChain& chain, const Values& emissions) {
  Parameters parameters{.start = chain.start, .transitions = chain.transitions, .end = chain.end};
  parameters.shape.family = emissions.empty() ? HMM_EXTERNAL_SCORES : HMM_CATEGORICAL;
  parameters.shape.states = static_cast<uint32_t>(chain.states);
  parameters.shape.symbols = static_cast<uint32_t>(emissions.size() / chain.states);
  parameters.emission.probabilities = emissions;
  return parameters;
}

hmm_model handle_of(const Parameters& parameters) {
  return capi::model_handle(std::make_shared<const Model>(parameters));
}

}  // namespace hmm::test
