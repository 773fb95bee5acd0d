// Real vectors: one Gaussian for each state, or a mixture of them.
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/pick.h"
#include "emission/gaussian_bank.h"
#include "emission/numeric.h"

namespace hmm {
namespace {

class Gaussian final : public NumericEmission {
 public:
  Gaussian(const Shape& shape, const EmissionParameters& parameters)
      : NumericEmission(shape), bank_(make_gaussian_bank(GaussianLayout(shape), parameters)) {}

  [[nodiscard]] const kernels::FullTable* full_table() const override {
    return bank_->full_table();
  }

  void sample(size_t state, Random& random, double* values) const override {
    bank_->sample(state, random, values);
  }

 private:
  [[nodiscard]] size_t block_scratch_size() const override { return bank_->scratch_size(); }

  void score_block(const double* points, size_t count, double* rows, double* /*memo*/,
                   double* scratch) const override {
    bank_->score(points, count, rows, scratch);
  }

  std::unique_ptr<const GaussianBank> bank_;
};

class Mixture final : public NumericEmission {
 public:
  Mixture(const Shape& shape, const EmissionParameters& parameters)
      : NumericEmission(shape),
        layout_(shape),
        components_(parameters.weights, shape.components),
        bank_(make_gaussian_bank(layout_, parameters)) {}

  [[nodiscard]] size_t memo_width() const override { return layout_.mixture().memo_width(); }

  [[nodiscard]] const kernels::FullTable* full_table() const override {
    return bank_->full_table();
  }

  void sample(size_t state, Random& random, double* values) const override {
    bank_->sample(layout_.column(state, components_.pick(state, random)), random, values);
  }

 private:
  [[nodiscard]] size_t scores_size() const {
    return kBlockRows * layout_.width() + kernels::MixtureLayout::kSlack;
  }

  [[nodiscard]] size_t block_scratch_size() const override {
    return scores_size() + std::max(bank_->scratch_size(), kBlockRows * memo_width());
  }

  void score_block(const double* points, size_t count, double* rows, double* memo,
                   double* scratch) const override {
    double* rest = scratch + scores_size();
    bank_->score(points, count, scratch, rest);
    std::fill_n(scratch + count * layout_.width(), kernels::MixtureLayout::kSlack, 0.0);
    kernels::sum_components(layout_.mixture(), scratch, count, rows, memo == nullptr ? rest : memo);
  }

  GaussianLayout layout_;
  RowPicker components_;
  std::unique_ptr<const GaussianBank> bank_;
};

// These give what is wrong, or "".
std::string mean_fault(std::span<const double> mean) {
  for (const double value : mean) {
    if (std::abs(value) > kLargestValue) return concat("has ", value, ", past the limit of 1e100");
  }
  return "";
}

std::string matrix_fault(const double* matrix, size_t n) {
  constexpr double kRounding = 1e-6;  // Allows for a matrix that was computed in float.
  for (size_t i = 0; i < n; ++i) {
    for (size_t j = 0; j < i; ++j) {
      const double scale = std::sqrt(matrix[i * n + i]) * std::sqrt(matrix[j * n + j]);
      if (std::abs(matrix[i * n + j] - matrix[j * n + i]) > kRounding * scale) {
        return concat("is not symmetric: row ", i, ", column ", j, " has ", matrix[i * n + j],
                      " and its mirror ", matrix[j * n + i]);
      }
    }
  }
  return is_usable_covariance(matrix, n) ? "" : "is not positive definite";
}

std::string covariance_fault(const GaussianLayout& layout, const std::vector<double>& covariances,
                             size_t column) {
  for (size_t feature = 0; feature < layout.features(); ++feature) {
    const double variance = covariances[layout.variance_at(column, feature)];
    if (variance < kLeastVariance) {
      return concat("has the variance ", variance, ", which must be ",
                    variance > 0 ? "at least 1e-200" : "positive");
    }
  }
  if (!layout.has_matrices()) return "";
  return matrix_fault(&covariances[layout.covariance_at(column)], layout.features());
}

void check_gaussians(const Shape& shape, const EmissionParameters& parameters,
                     std::span<const std::string> state_names) {
  const GaussianLayout layout(shape);
  const bool tied = shape.covariance == HMM_COVARIANCE_TIED;
  const auto name = [&](size_t column) {
    const std::string state = name_state(state_names, layout.state(column));
    return shape.components > 1 ? concat("component ", layout.component(column), " of ", state)
                                : state;
  };
  for (size_t column = 0; column < layout.gaussians(); ++column) {
    const auto fault = mean_fault({&parameters.means[layout.mean_at(column)], layout.features()});
    if (!fault.empty()) fail(HMM_ERROR_MODEL, "the mean of ", name(column), ' ', fault);
  }
  for (size_t column = 0; column < layout.covariances(); ++column) {
    const std::string fault = covariance_fault(layout, parameters.covariances, column);
    if (fault.empty()) continue;
    if (!tied) fail(HMM_ERROR_MODEL, "the covariance of ", name(column), ' ', fault);
    const bool own = shape.family == HMM_GAUSSIAN_MIXTURE;
    fail(HMM_ERROR_MODEL, "the tied covariance ",
         own ? concat("of ", name_state(state_names, column), ' ') : "", fault);
  }
}

}  // namespace

std::unique_ptr<Emission> make_gaussian(const Shape& shape, const EmissionParameters& parameters,
                                        std::span<const std::string> state_names) {
  check_gaussians(shape, parameters, state_names);
  if (shape.family == HMM_GAUSSIAN) return std::make_unique<Gaussian>(shape, parameters);
  return std::make_unique<Mixture>(shape, parameters);
}

}  // namespace hmm
