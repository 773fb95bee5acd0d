#include "train/state_guesses.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hmm {
namespace {

StateGuess group(std::span<const size_t> steps, std::span<const int32_t> states, size_t count) {
  StateGuess guess(count);
  for (size_t i = 0; i < steps.size(); ++i) guess[states[i]].push_back(steps[i]);
  return guess;
}

// A row for each cluster: the square roots of the shares of the clusters that follow it, so that
// distance is Hellinger's. `clusters` holds pairs.
Points successor_profiles(std::span<const int32_t> clusters, size_t count) {
  Points profiles{count, std::vector<double>(count * count)};
  std::vector<double> totals(count);
  for (size_t pair = 0; pair < clusters.size(); pair += 2) {
    ++profiles.values[clusters[pair] * count + clusters[pair + 1]];
    ++totals[clusters[pair]];
  }
  for (size_t at = 0; at < profiles.values.size(); ++at) {
    profiles.values[at] = std::sqrt(profiles.values[at] / std::max(totals[at / count], 1.0));
  }
  return profiles;
}

}  // namespace

StateGuess guess_by_clusters(const DataSample& sample, const Shape& shape,
                             std::span<const double> units, size_t rounds, Random& random) {
  std::vector<int32_t> known;
  for (const size_t step : sample.steps()) known.push_back(sample.label(step));
  return group(sample.steps(),
               cluster(sample.points(sample.steps(), units), shape.states, rounds, known, random),
               shape.states);
}

StateGuess guess_by_successors(const DataSample& sample, const Shape& shape,
                               std::span<const double> units, Random& random) {
  constexpr size_t kMostClusters = 1024;
  std::vector<size_t> pairs;
  for (const size_t step : sample.steps()) {
    if (sample.has_successor(step)) pairs.insert(pairs.end(), {step, step + 1});
  }
  // More clusters than components, so that few straddle two of them.
  const size_t count = size_t{shape.states} * shape.components * (2 + random.below(2));
  if (pairs.empty() || count > kMostClusters) {
    return guess_by_clusters(sample, shape, units, kLloydRounds, random);
  }
  std::vector<int32_t> found =
      cluster(sample.points(pairs, units), count, kLloydRounds, {}, random);
  const std::vector<int32_t> states =
      cluster(successor_profiles(found, count), shape.states, kLloydRounds, {}, random);
  for (int32_t& which : found) which = states[which];
  return group(pairs, found, shape.states);
}

StateGuess guess_by_stretches(const DataSample& sample, const Shape& shape, Random& random) {
  const size_t total = sample.data_steps();
  const double shortest = 8.0 * shape.components;
  const double longest =
      std::clamp(static_cast<double>(total) / shape.states / 2, shortest, 64 * shortest);
  const size_t length = std::min(
      total, static_cast<size_t>(shortest * std::pow(longest / shortest, random.uniform())));
  StateGuess guess(shape.states);
  for (std::vector<size_t>& steps : guess) {
    const size_t first = random.below(total - length + 1);
    for (size_t step = first; step < first + length; ++step) steps.push_back(step);
  }
  return guess;
}

StateGuess guess_by_position(const DataSample& sample, const Shape& shape, Random* random) {
  std::vector<double> cuts(shape.states - 1);
  for (size_t i = 0; i < cuts.size(); ++i) {
    cuts[i] = random != nullptr ? random->uniform() : static_cast<double>(i + 1) / shape.states;
  }
  std::ranges::sort(cuts);
  StateGuess guess(shape.states);
  for (const size_t step : sample.steps()) {
    guess[std::ranges::upper_bound(cuts, sample.position(step)) - cuts.begin()].push_back(step);
  }
  return guess;
}

void sort_by_position(const DataSample& sample, StateGuess& guess) {
  std::vector<std::pair<double, std::vector<size_t>>> placed;
  for (std::vector<size_t>& steps : guess) {
    double mean = 0;
    for (const size_t step : steps)
      mean += sample.position(step) / static_cast<double>(steps.size());
    placed.emplace_back(mean, std::move(steps));
  }
  std::ranges::sort(placed);
  for (size_t state = 0; state < guess.size(); ++state)
    guess[state] = std::move(placed[state].second);
}

void apply_labels(const DataSample& sample, bool replace, StateGuess& guess) {
  StateGuess labelled(guess.size());
  for (const size_t step : sample.steps()) {
    if (sample.label(step) != HMM_MISSING) labelled[sample.label(step)].push_back(step);
  }
  for (size_t state = 0; state < guess.size(); ++state) {
    const bool replaced = replace && !labelled[state].empty();
    std::erase_if(guess[state],
                  [&](size_t step) { return replaced || sample.label(step) != HMM_MISSING; });
    guess[state].insert(guess[state].end(), labelled[state].begin(), labelled[state].end());
  }
}

}  // namespace hmm
