// The weighted count, mean and spread of each feature, for each of several distributions.
#pragma once

#include <cstddef>
#include <vector>

#include "base/aligned.h"
#include "emission/parameters.h"
#include "kernels/moments.h"
#include "kernels/rows.h"

namespace hmm {

struct Moments {
  Moments() = default;
  Moments(size_t feature_count, size_t column_count, bool with_scatters);

  // For a numeric family: a column for each state, or each of its components.
  static Moments of_model(const Shape& shape);

  size_t features = 0;
  size_t columns = 0;
  AlignedVector<double> counts;  // These three are as in kernels::MomentArrays.
  AlignedVector<double> means;
  AlignedVector<double> spreads;
  // For each column, a lower triangle as from find_scatter. Of those that share a covariance, only
  // the sum has a meaning.
  AlignedVector<double> scatters;

  [[nodiscard]] size_t width() const { return row_stride(columns); }
  [[nodiscard]] size_t at(size_t feature, size_t column) const {
    return feature * width() + column;
  }
  [[nodiscard]] size_t scatter_at(size_t column, size_t row) const {
    return (column * features + row) * row_stride(features);
  }
  kernels::MomentArrays<double> arrays() { return {counts.data(), means.data(), spreads.data()}; }

  void merge(const Moments& part);

  // Makes `column` a copy of another's, without its scatter.
  void copy_column(size_t column, const Moments& source, size_t source_column);

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & counts & means & spreads & scatters;
  }
};

}  // namespace hmm
