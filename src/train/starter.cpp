#include "train/starter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "emission/gaussian_layout.h"
#include "train/update_numeric.h"

namespace hmm {
namespace {

Random random_for(uint64_t seed, uint64_t stream) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  return Random(seed + kGoldenRatio * stream);
}

bool is_left_to_right(const Parameters& parameters) {
  const size_t states = parameters.shape.states;
  for (size_t from = 1; from < states; ++from) {
    const double* row = &parameters.transitions[from * states];
    if (std::any_of(row, row + from, [](double p) { return p > 0; })) return false;
  }
  return states > 1;
}

// Stretches stand for states that last.
bool takes_stretches(const Shape& shape, uint32_t index) {
  return shape.family == HMM_CATEGORICAL ? index % 2 == 0 : index % 4 == 3;
}

bool takes_successors(const Shape& shape, uint32_t index) {
  return shape.family != HMM_CATEGORICAL &&
         (shape.components > 1 ? index % 2 == 0 : index % 4 == 2);
}

std::vector<double> count_symbol_shares(const Observations& data, size_t symbols) {
  constexpr double kUnseen = 0.01;
  std::vector<double> shares(symbols, kUnseen);
  for (const int32_t symbol : std::span(static_cast<const int32_t*>(data.data), data.steps)) {
    if (symbol != HMM_MISSING) ++shares[symbol];
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

struct FeatureSums {
  double count = 0;
  double sum = 0;
  double squares = 0;
};

FeatureSums sum_feature(const Points& points, size_t feature) {
  FeatureSums sums;
  for (size_t point = 0; point < points.count(); ++point) {
    const double x = points.row(point)[feature];
    if (std::isnan(x)) continue;
    sums = {sums.count + 1, sums.sum + x, sums.squares + x * x};
  }
  return sums;
}

}  // namespace

Starter::Starter(const TrainingJob& job)
    : specification_(job.specification),
      shape_(specification_.shape()),
      evidence_(job.evidence),
      options_(job.options),
      profile_(job.profile) {
  if (!specification_.lacks_emissions()) return;
  if (shape_.family == HMM_CATEGORICAL) {
    symbol_shares_ = count_symbol_shares(evidence_.observations, shape_.symbols);
  }
  Random random = random_for(options_.seed, 0);
  sample_.emplace(shape_, evidence_, profile_, random);
}

ChainGuess Starter::chain_guess(uint32_t index) const {
  constexpr std::array<double, 3> kStickiness = {0.5, 0, 0.9};
  const double stops = static_cast<double>(evidence_.batch.count) /
                       static_cast<double>(evidence_.observations.steps);
  const bool lasting = sample_ && takes_stretches(shape_, index);
  return {lasting ? kStickiness.back() : kStickiness[index % kStickiness.size()],
          std::min(stops, 0.5)};
}

Parameters Starter::plain_start() const {
  Parameters parameters = specification_.completed({0, chain_guess(0).stop});
  if (sample_) {
    set_numbers(StateGuess(GaussianLayout(shape_).gaussians()), parameters.emission);
  }
  return parameters;
}

Parameters Starter::start(uint32_t index) const {
  Parameters parameters = specification_.completed(chain_guess(index));
  if (!sample_) return parameters;
  Random random = random_for(options_.seed, uint64_t{index} + 1);
  const bool left_to_right = is_left_to_right(parameters);
  if (shape_.family == HMM_CATEGORICAL) {
    set_symbols(guess_states(index, left_to_right, {}, random), random, parameters.emission);
    return parameters;
  }
  // The parity of the bits keeps in step with no cycle of guesses.
  const std::vector<double> units =
      std::popcount(index) % 2 == 0 ? sample_->jitters() : sample_->deviations();
  const StateGuess columns =
      specification_.is_set(HMM_MEANS)
          ? nearest_to_means(units)
          : split_components(guess_states(index, left_to_right, units, random), units, random);
  set_numbers(columns, parameters.emission);
  return parameters;
}

// The first starts are the best guesses; the later ones are more varied.
StateGuess Starter::guess_states(uint32_t index, bool left_to_right, std::span<const double> units,
                                 Random& random) const {
  const bool labelled = evidence_.labels != nullptr;
  const bool by_position = left_to_right && index % 2 == 0;
  StateGuess guess(shape_.states);
  if (by_position) {
    guess = guess_by_position(*sample_, shape_, index == 0 ? nullptr : &random);
  } else if (takes_stretches(shape_, index)) {
    guess = guess_by_stretches(*sample_, shape_, random);
  } else if (takes_successors(shape_, index) && !labelled) {
    guess = guess_by_successors(*sample_, shape_, units, random);
  } else if (shape_.family != HMM_CATEGORICAL) {
    guess = guess_by_clusters(*sample_, shape_, units,
                              index < 2 || index % 4 == 0 ? kLloydRounds : 0, random);
  }
  if (labelled) {
    apply_labels(*sample_, index % 4 != 1, guess);
  } else if (left_to_right && !by_position) {
    sort_by_position(*sample_, guess);
  }
  return guess;
}

// The result has the steps of each column of the GaussianLayout, as has the next.
StateGuess Starter::split_components(const StateGuess& states, std::span<const double> units,
                                     Random& random) const {
  if (shape_.components == 1) return states;
  const GaussianLayout layout(shape_);
  StateGuess columns(layout.gaussians());
  for (size_t state = 0; state < states.size(); ++state) {
    const std::vector<int32_t> components =
        cluster(sample_->points(states[state], units), shape_.components, kLloydRounds, {}, random);
    for (size_t i = 0; i < components.size(); ++i) {
      columns[layout.column(state, components[i])].push_back(states[state][i]);
    }
  }
  return columns;
}

StateGuess Starter::nearest_to_means(std::span<const double> units) const {
  const GaussianLayout layout(shape_);
  Points centres{units.size(), {}};
  for (size_t column = 0; column < layout.gaussians(); ++column) {
    const double* mean = &specification_.given().emission.means[layout.mean_at(column)];
    for (size_t i = 0; i < units.size(); ++i) {
      centres.values.push_back((mean[i] - profile_.mean(i)) / units[i]);
    }
  }
  const std::vector<int32_t> found = nearest(sample_->points(sample_->steps(), units), centres);
  StateGuess columns(layout.gaussians());
  for (size_t i = 0; i < found.size(); ++i) columns[found[i]].push_back(sample_->steps()[i]);
  return columns;
}

// The guessed steps' symbols, blended with those of the data under strong noise: states that start
// nearly alike stay so for hundreds of iterations.
void Starter::set_symbols(const StateGuess& guess, Random& random,
                          EmissionParameters& emission) const {
  const auto* symbols = static_cast<const int32_t*>(evidence_.observations.data);
  for (size_t state = 0; state < guess.size(); ++state) {
    const auto row =
        std::span(emission.probabilities).subspan(state * shape_.symbols, shape_.symbols);
    const double blend = 1 + static_cast<double>(guess[state].size()) / 4;
    for (size_t symbol = 0; symbol < row.size(); ++symbol) {
      row[symbol] = blend * symbol_shares_[symbol] * (0.05 - std::log1p(-random.uniform()));
    }
    for (const size_t step : guess[state]) {
      if (symbols[step] != HMM_MISSING) ++row[symbols[step]];
    }
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& probability : row) probability /= total;
  }
}

// Rates and variances count one more step, like the data as a whole, so that none is 0.
void Starter::set_numbers(const StateGuess& columns, EmissionParameters& emission) const {
  const GaussianLayout layout(shape_);
  const std::vector<double> units(shape_.features, 1);
  const bool sets_variances = specification_.lacks(HMM_COVARIANCES);
  if (sets_variances) std::ranges::fill(emission.covariances, 0.0);
  // A variance that is shared is the mean of those that share it.
  const size_t sharers = columns.size() / layout.covariances() *
                         (shape_.covariance == HMM_COVARIANCE_SPHERICAL ? shape_.features : 1);
  std::vector<double> floors(units.size());
  for (size_t i = 0; i < units.size(); ++i)
    floors[i] = variance_floor(shape_, i, options_, profile_);
  for (size_t column = 0; column < columns.size(); ++column) {
    const Points points = sample_->points(columns[column], units);
    for (size_t i = 0; i < units.size(); ++i) {
      const auto [count, sum, squares] = sum_feature(points, i);
      const size_t at = layout.mean_at(column) + i;
      const double shift = sum / std::max(count, 1.0);
      if (specification_.lacks(HMM_RATES))
        emission.rates[at] = profile_.mean(i) + sum / (count + 1);
      if (specification_.lacks(HMM_MEANS)) emission.means[at] = profile_.mean(i) + shift;
      if (!sets_variances) continue;
      const double variance = (squares - shift * sum + profile_.variance(i)) / (count + 1);
      emission.covariances[layout.variance_at(column, i)] +=
          std::max(variance, floors[i]) / static_cast<double>(sharers);
    }
  }
}

}  // namespace hmm
