#include "train/data_profile.h"

#include <algorithm>

#include "base/parallel.h"
#include "emission/numeric.h"

namespace hmm {
namespace {

// A variance is owed to far values, or to far states, if it is this many times the usual one.
constexpr double kFar = 1000;

Moments moments_of(const Observations& data) {
  constexpr size_t kRows = kernels::kMostScatterRows;
  Moments total(data.width, 1, false);
  Moments block = total;
  const size_t most_rows = std::min(kRows, data.steps);
  const AlignedVector<double> ones(most_rows * block.width(), 1.0);
  std::vector<double> room(most_rows * data.width);
  for (size_t first = 0; first < data.steps; first += kRows) {
    const size_t rows = std::min(kRows, data.steps - first);
    const double* points = as_points(data.slice(first, rows), room.data());
    kernels::find_moments({points, ones.data(), rows, data.width, block.width()}, block.arrays());
    total.merge(block);
  }
  return total;
}

// A column for each part, which depends on the data alone.
Moments moments_in_parts(const Observations& data, size_t threads) {
  constexpr size_t kMostParts = 32;
  const size_t length = std::max<size_t>(8192, data.steps / kMostParts);
  Moments parts(data.width, (data.steps + length - 1) / length, false);
  parallel_for(parts.columns, threads, [&](size_t part, size_t /*worker*/) {
    const size_t first = part * length;
    parts.copy_column(part, moments_of(data.slice(first, std::min(length, data.steps - first))), 0);
  });
  return parts;
}

Moments pooled(const Moments& parts) {
  Moments whole(parts.features, 1, false);
  Moments part = whole;
  for (size_t column = 0; column < parts.columns; ++column) {
    part.copy_column(0, parts, column);
    whole.merge(part);
  }
  return whole;
}

}  // namespace

DataProfile::DataProfile(const Observations& data, size_t threads)
    : DataProfile(moments_in_parts(data, threads), Changes(data)) {}

DataProfile::DataProfile(const Moments& parts, const Changes& changes) : features_(parts.features) {
  const Moments whole = pooled(parts);
  for (size_t i = 0; i < features_.size(); ++i) {
    const size_t at = whole.at(i, 0);
    if (whole.counts[at] == 0) continue;
    const double variance = whole.spreads[at] / whole.counts[at];
    Feature& feature = features_[i] = {true, whole.means[at], variance, variance};
    const auto usual = changes.usual(i);
    if (!usual) continue;
    if (variance > kFar * usual->variance) {
      feature.mean = usual->mean;
      feature.variance = usual->variance;
    }
    feature.bounded_variance = std::min(feature.variance, kFar * usual->change * usual->change);
  }
}

bool DataProfile::has_any() const { return std::ranges::any_of(features_, &Feature::has_values); }

double as_scale(double variance) { return variance >= kLeastVariance ? variance : 1; }

}  // namespace hmm
