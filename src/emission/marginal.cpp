// With Q R for the missing features' columns of the whitener, their covariance given the other
// features is R^-1 R^-T, and their mean lies -R^-1 (the point's coordinates along Q) off the
// Gaussian's.
#include "emission/marginal.h"

#include <algorithm>
#include <cmath>

#include "emission/gaussian_layout.h"

namespace hmm {

static_assert(HMM_MAX_FEATURES <= UINT16_MAX);

// NOLINTNEXTLINE(*-member-init): the list of gaps is long, and is filled only as far as is needed.
Marginal::Marginal(const kernels::FullTable& table, double* scratch)
    : table_(table), coordinates_(scratch), rows_(scratch + row_stride(table.features)) {
  const size_t stride = row_stride(table.features);
  basis_.features = table.features;
  basis_.missing = missing_.data();
  basis_.axes = rows_ + 2 * stride;
  basis_.triangle = basis_.axes + table.features * stride;
}

void Marginal::set_gaps(const double* point) {
  size_t count = 0;
  for (size_t i = 0; i < table_.features; ++i) {
    missing_[count] = static_cast<uint16_t>(i);
    count += std::isnan(point[i]) ? 1 : 0;
  }
  basis_.count = count;
}

bool Marginal::has_same_gaps(const double* point) const {
  const auto is_gap = [&](size_t i) { return std::isnan(point[i]); };
  if (!std::all_of(missing_.begin(), missing_.begin() + basis_.count, is_gap)) return false;
  size_t count = 0;
  for (size_t i = 0; i < table_.features; ++i) count += is_gap(i) ? 1 : 0;
  return count == basis_.count;
}

void Marginal::set_matrix(size_t matrix) {
  basis_.whitener = table_.whitener(matrix);
  log_correction_ =
      static_cast<double>(basis_.count) * kLogTwoPi / 2 - kernels::factor_gaps(basis_);
}

double Marginal::project(const double* point, size_t gaussian) {
  return kernels::project_on_gaps(basis_, point, table_.mean(gaussian), coordinates_, rows_);
}

double Marginal::score(const double* point, size_t gaussian) {
  return table_.constants[gaussian] + log_correction_ - project(point, gaussian) / 2;
}

// coordinates = R^-1 coordinates, where all but the first `count` are 0.
void Marginal::solve(size_t count) {
  for (size_t k = count; k-- > 0;) {
    const double* column = basis_.triangle + k * basis_.count;
    const double value = coordinates_[k] /= column[k];
    for (size_t i = 0; i < k; ++i) coordinates_[i] -= value * column[i];
  }
}

void Marginal::fill(const double* point, size_t gaussian, double* filled) {
  std::copy_n(point, table_.features, filled);
  if (basis_.count == 0) return;
  project(point, gaussian);
  solve(basis_.count);
  for (size_t k = 0; k < basis_.count; ++k) {
    filled[missing_[k]] = table_.mean(gaussian)[missing_[k]] - coordinates_[k];
  }
}

void Marginal::add_uncertainty(double weight, double* triangle) {
  for (size_t k = 0; k < basis_.count; ++k) {
    std::fill_n(coordinates_, k, 0.0);
    coordinates_[k] = 1;
    solve(k + 1);
    for (size_t i = 0; i <= k; ++i) {
      double* row = triangle + missing_[i] * row_stride(table_.features);
      const double scaled = weight * coordinates_[i];
      for (size_t j = 0; j <= i; ++j) row[missing_[j]] += scaled * coordinates_[j];
    }
  }
}

}  // namespace hmm
