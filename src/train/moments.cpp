#include "train/moments.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/parallel.h"
#include "emission/numeric.h"

namespace hmm {
namespace {

// Chan's rule, as for the spreads. Every feature of a column has the same count here.
void merge_scatters(const Moments& part, Moments& total) {
  std::vector<double> gap(total.features);
  for (size_t column = 0; column < total.columns; ++column) {
    const double count = part.counts[column];
    if (count == 0) continue;
    const double factor = count * (total.counts[column] / (count + total.counts[column]));
    for (size_t i = 0; i < total.features; ++i) {
      gap[i] = part.means[part.at(i, column)] - total.means[total.at(i, column)];
      const double* from = &part.scatters[part.scatter_at(column, i)];
      double* to = &total.scatters[total.scatter_at(column, i)];
      const double scaled = factor * gap[i];
      for (size_t j = 0; j <= i; ++j) to[j] += from[j] + scaled * gap[j];
    }
  }
}

Moments moments_of(const Observations& data) {
  constexpr size_t kRows = kernels::kMostScatterRows;
  Moments total(data.width, 1, false);
  Moments block = total;
  const AlignedVector<double> ones(kRows * block.width(), 1.0);
  std::vector<double> room(kRows * data.width);
  for (size_t first = 0; first < data.steps; first += kRows) {
    const size_t rows = std::min(kRows, data.steps - first);
    const double* points = as_points(data.slice(first, rows), room.data());
    kernels::find_moments({points, ones.data(), rows, data.width, block.width()}, block.arrays());
    total.merge(block);
  }
  return total;
}

std::vector<double> usual_changes_of(const Observations& data) {
  constexpr size_t kMostPairs = 512;
  std::vector<std::vector<double>> changes(data.width);
  std::vector<double> room(2 * data.width);
  for (size_t step = 0; step + 1 < data.steps; step += 1 + data.steps / kMostPairs) {
    const double* pair = as_points(data.slice(step, 2), room.data());
    for (size_t feature = 0; feature < data.width; ++feature) {
      const double change = std::abs(pair[data.width + feature] - pair[feature]);
      if (change > 0) changes[feature].push_back(change);
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& seen : changes) {
    std::ranges::sort(seen);
    medians.push_back(seen.empty() ? HUGE_VAL : seen[seen.size() / 2]);
  }
  return medians;
}

}  // namespace

Moments::Moments(size_t feature_count, size_t column_count, bool with_scatters)
    : features(feature_count),
      columns(column_count),
      counts(checked_product(features, width())),
      means(counts.size()),
      spreads(counts.size()),
      scatters(with_scatters ? checked_product(columns, features, row_stride(features)) : 0) {}

void Moments::merge(const Moments& part) {
  if (!scatters.empty()) merge_scatters(part, *this);
  kernels::merge_moments({part.counts.data(), part.means.data(), part.spreads.data()},
                         counts.size(), arrays());
}

void Moments::copy_column(size_t column, const Moments& source, size_t source_column) {
  for (size_t feature = 0; feature < features; ++feature) {
    const size_t from = source.at(feature, source_column);
    counts[at(feature, column)] = source.counts[from];
    means[at(feature, column)] = source.means[from];
    spreads[at(feature, column)] = source.spreads[from];
  }
}

DataProfile::DataProfile(const Moments& parts) : whole_(parts.features, 1, false) {
  Moments part = whole_;
  for (size_t column = 0; column < parts.columns; ++column) {
    part.copy_column(0, parts, column);
    whole_.merge(part);
  }
}

DataProfile::DataProfile(const Observations& data, size_t threads)
    : whole_(data.width, 1, false), usual_changes_(usual_changes_of(data)) {
  constexpr size_t kMostParts = 32;
  const size_t length = std::max<size_t>(8192, data.steps / kMostParts);
  std::vector<Moments> parts((data.steps + length - 1) / length);
  parallel_for(parts.size(), threads, [&](size_t part, size_t /*worker*/) {
    const size_t first = part * length;
    parts[part] = moments_of(data.slice(first, std::min(length, data.steps - first)));
  });
  for (const Moments& part : parts) whole_.merge(part);
}

bool DataProfile::has_any() const {
  return std::ranges::any_of(whole_.counts, [](double count) { return count > 0; });
}

double DataProfile::mean(size_t feature) const {
  return has(feature) ? whole_.means[whole_.at(feature, 0)] : 0;
}

double DataProfile::variance(size_t feature) const {
  const size_t at = whole_.at(feature, 0);
  return has(feature) ? whole_.spreads[at] / whole_.counts[at] : 0;
}

double DataProfile::usual_change(size_t feature) const {
  return feature < usual_changes_.size() ? usual_changes_[feature] : HUGE_VAL;
}

double DataProfile::scale(size_t feature) const {
  return variance(feature) >= kLeastVariance ? variance(feature) : 1;
}

}  // namespace hmm
