// The weighted count, mean and spread of each feature, for each of several distributions.
#pragma once

#include <cstddef>
#include <vector>

#include "base/aligned.h"
#include "emission/observations.h"
#include "kernels/moments.h"
#include "kernels/rows.h"

namespace hmm {

struct Moments {
  Moments() = default;
  Moments(size_t feature_count, size_t column_count, bool with_scatters);

  size_t features = 0;
  size_t columns = 0;
  AlignedVector<double> counts;  // These three are as in kernels::MomentArrays.
  AlignedVector<double> means;
  AlignedVector<double> spreads;
  AlignedVector<double> scatters;  // For each column, a lower triangle as from find_scatter.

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

// The data as a whole, to which floors and priors are relative.
class DataProfile {
 public:
  DataProfile() = default;

  // From moments whose columns share the data among them.
  explicit DataProfile(const Moments& parts);

  DataProfile(const Observations& data, size_t threads);

  [[nodiscard]] bool has_any() const;
  [[nodiscard]] bool has(size_t feature) const {
    return feature < whole_.features && whole_.counts[whole_.at(feature, 0)] > 0;
  }

  // 0 for a feature that has no values.
  [[nodiscard]] double mean(size_t feature) const;
  [[nodiscard]] double variance(size_t feature) const;

  // The variance, or 1 for a constant feature, which has no scale of its own.
  [[nodiscard]] double scale(size_t feature) const;

  // The median of a feature's changes from step to step, zeros left out, which a few far values do
  // not move. Infinity if there are none, or only moments were given.
  [[nodiscard]] double usual_change(size_t feature) const;

 private:
  Moments whole_;
  std::vector<double> usual_changes_;
};

}  // namespace hmm
