#include "train/changes.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "emission/numeric.h"

namespace hmm {
namespace {

// A change is a leap if it is this many powers of two above the usual one.
constexpr int32_t kLeap = 7;

// Those of doubles.
constexpr int32_t kLeastExponent = -1074;
constexpr int32_t kMostExponent = 1024;

}  // namespace

Changes::Changes(const Observations& data) : histograms_(data.width) {
  const size_t stretches = std::clamp<size_t>(data.steps / 128, 64, 512);
  const size_t length = 1 + data.steps / stretches;
  std::vector<double> room(data.width);
  std::vector<double> starts;
  for (size_t first = 0; first + 1 < data.steps; first += length) {
    add_stretch(data.slice(first, std::min(length + 1, data.steps - first)), room.data(), starts);
  }
}

// Adds each feature's first change, which stands for all those of the stretch.
void Changes::add_stretch(const Observations& data, double* room, std::vector<double>& starts) {
  constexpr double kDone = std::numeric_limits<double>::infinity();
  starts.assign(data.width, std::numeric_limits<double>::quiet_NaN());
  for (size_t step = 0, left = data.width; step < data.steps && left > 0; ++step) {
    const double* point = as_points(data.slice(step, 1), room);
    for (size_t feature = 0; feature < data.width; ++feature) {
      double& start = starts[feature];
      if (std::isnan(start)) start = point[feature];
      const double change = point[feature] - start;
      if (change == 0 || !std::isfinite(change)) continue;
      add(feature, {std::ilogb(change) + 1, static_cast<double>(data.steps), start + change / 2,
                    change * change / 4});
      start = kDone;
      --left;
    }
  }
}

void Changes::Bin::merge(const Bin& part) {
  weight += part.weight;
  const double share = part.weight / weight;
  const double gap = part.mean - mean;
  mean += share * gap;
  variance = (1 - share) * (variance + share * gap * gap) + share * part.variance;
}

void Changes::add(size_t feature, const Bin& bin) {
  std::vector<Bin>& bins = histograms_[feature];
  const auto place = std::ranges::lower_bound(bins, bin.exponent, {}, &Bin::exponent);
  if (place == bins.end() || place->exponent != bin.exponent) {
    bins.insert(place, bin);
  } else {
    place->merge(bin);
  }
}

void Changes::merge(const Changes& part) {
  histograms_.resize(std::max(histograms_.size(), part.histograms_.size()));
  for (size_t feature = 0; feature < part.histograms_.size(); ++feature) {
    for (const Bin& bin : part.histograms_[feature]) add(feature, bin);
  }
}

// Where a sentinel marks half of the steps, only a quarter of the changes are usual ones.
std::optional<Changes::Usual> Changes::usual(size_t feature) const {
  if (feature >= histograms_.size() || histograms_[feature].empty()) return std::nullopt;
  const std::vector<Bin>& bins = histograms_[feature];
  double total = 0;
  for (const Bin& bin : bins) total += bin.weight;
  Bin calm = bins.front();
  for (size_t i = 1; i < bins.size(); ++i) {
    if (calm.weight < total / 8) calm.exponent = bins[i].exponent;
    if (bins[i].exponent > calm.exponent + kLeap) break;
    calm.merge(bins[i]);
  }
  return Usual{std::ldexp(1.0, calm.exponent), calm.mean, calm.variance};
}

bool Changes::is_sound(size_t features) const {
  const auto is_bad = [](const Bin& bin) {
    return bin.exponent < kLeastExponent || bin.exponent > kMostExponent ||
           !(bin.weight >= 1 && bin.weight <= kLargestValue) ||
           !(std::abs(bin.mean) <= 2 * kLargestValue) ||
           !(bin.variance >= 0 && bin.variance <= 4 * kLargestValue * kLargestValue);
  };
  return histograms_.size() <= features &&
         std::ranges::all_of(histograms_, [&](const std::vector<Bin>& bins) {
           return std::ranges::none_of(bins, is_bad) &&
                  std::ranges::is_sorted(bins, {}, &Bin::exponent);
         });
}

}  // namespace hmm
