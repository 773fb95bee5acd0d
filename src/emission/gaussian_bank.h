// All the weighted Gaussians of a model, in the columns of its GaussianLayout.
#pragma once

#include <cstddef>
#include <memory>

#include "emission/gaussian_layout.h"
#include "kernels/full_gaussians.h"

namespace hmm {

class Random;

class GaussianBank {
 public:
  GaussianBank() = default;
  GaussianBank(const GaussianBank&) = delete;
  GaussianBank& operator=(const GaussianBank&) = delete;
  virtual ~GaussianBank() = default;

  [[nodiscard]] virtual size_t scratch_size() const = 0;

  // Writes log(weight * density): a row of the layout's width for each point.
  virtual void score(const double* points, size_t count, double* scores, double* scratch) const = 0;

  [[nodiscard]] virtual const kernels::FullTable* full_table() const { return nullptr; }

  virtual void sample(size_t column, Random& random, double* values) const = 0;
};

// Whether a symmetric matrix is far enough from singular to be factored reliably.
bool is_usable_covariance(const double* covariance, size_t features);

// The parameters are valid, and outlive the bank.
std::unique_ptr<GaussianBank> make_gaussian_bank(const GaussianLayout& layout,
                                                 const EmissionParameters& parameters);

}  // namespace hmm
