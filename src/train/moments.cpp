#include "train/moments.h"

#include <vector>

#include "emission/gaussian_layout.h"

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

}  // namespace

Moments::Moments(size_t feature_count, size_t column_count, bool with_scatters)
    : features(feature_count),
      columns(column_count),
      counts(checked_product(features, width())),
      means(counts.size()),
      spreads(counts.size()),
      scatters(with_scatters ? checked_product(columns, features, row_stride(features)) : 0) {}

Moments Moments::of_model(const Shape& shape) {
  const GaussianLayout layout(shape);
  return {shape.features, layout.gaussians(), shape.family != HMM_POISSON && layout.has_matrices()};
}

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

}  // namespace hmm
