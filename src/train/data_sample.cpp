#include "train/data_sample.h"

#include <algorithm>
#include <cmath>

#include "emission/numeric.h"

namespace hmm {

DataSample::DataSample(const Shape& shape, const Evidence& evidence, const DataProfile& profile,
                       Random& random)
    : evidence_(evidence), profile_(profile) {
  const size_t each_state = std::max<size_t>(128, size_t{64} * shape.components);
  const size_t total = data_steps();
  const size_t wanted = std::min(total, std::max<size_t>(4096, each_state * shape.states));
  // One from each of equal stretches, at random so that no period in the data is missed.
  for (uint64_t stretch = 0; stretch < wanted; ++stretch) {
    const auto first = static_cast<size_t>(stretch * total / wanted);
    const auto last = static_cast<size_t>((stretch + 1) * total / wanted);
    const size_t step = first + random.below(last - first);
    if (label(step) == HMM_MISSING) steps_.push_back(step);
  }
  if (evidence.labels == nullptr) return;

  // Reservoir sampling, for each state.
  const size_t most = 16 * each_state;
  std::vector<std::vector<size_t>> kept(shape.states);
  std::vector<size_t> seen(shape.states);
  for (size_t step = 0; step < total; ++step) {
    const int32_t state = label(step);
    if (state == HMM_MISSING) continue;
    if (++seen[state] <= most) {
      kept[state].push_back(step);
    } else if (const size_t slot = random.below(seen[state]); slot < most) {
      kept[state][slot] = step;
    }
  }
  for (const std::vector<size_t>& some : kept)
    steps_.insert(steps_.end(), some.begin(), some.end());
}

size_t DataSample::sequence_of(size_t step) const {
  const std::span offsets(evidence_.batch.offsets, evidence_.batch.count + 1);
  return static_cast<size_t>(std::ranges::upper_bound(offsets, step) - offsets.begin() - 1);
}

double DataSample::position(size_t step) const {
  const size_t sequence = sequence_of(step);
  return (static_cast<double>(step - evidence_.batch.first(sequence)) + 0.5) /
         static_cast<double>(evidence_.batch.length(sequence));
}

bool DataSample::has_successor(size_t step) const {
  return step + 1 < evidence_.batch.first(sequence_of(step) + 1);
}

Points DataSample::points(std::span<const size_t> steps, std::span<const double> units) const {
  constexpr double kFar = 2 * kLargestValue;  // No sum of squares overflows.
  Points found{units.size(), {}};
  found.values.reserve(steps.size() * units.size());
  std::vector<double> room(units.size());
  for (const size_t step : steps) {
    const double* point = as_points(evidence_.observations.slice(step, 1), room.data());
    for (size_t i = 0; i < units.size(); ++i) {
      found.values.push_back(std::clamp((point[i] - profile_.mean(i)) / units[i], -kFar, kFar));
    }
  }
  return found;
}

std::vector<double> DataSample::deviations() const {
  std::vector<double> units(evidence_.observations.width);
  for (size_t i = 0; i < units.size(); ++i) units[i] = std::sqrt(as_scale(profile_.variance(i)));
  return units;
}

std::vector<double> DataSample::jitters() const {
  std::vector<size_t> pairs;
  for (const size_t step : steps_) {
    if (has_successor(step)) pairs.insert(pairs.end(), {step, step + 1});
  }
  std::vector<double> units = deviations();
  const Points both = points(pairs, units);
  for (size_t i = 0; i < units.size(); ++i) {
    // One pair as unlike as any two points keeps the unit above 0.
    double squares = 2;
    double count = 1;
    for (size_t pair = 0; pair < pairs.size(); pair += 2) {
      const double change = both.row(pair + 1)[i] - both.row(pair)[i];
      if (std::isnan(change)) continue;
      squares += change * change;
      ++count;
    }
    units[i] *= std::sqrt(squares / count / 2);
  }
  return units;
}

}  // namespace hmm
