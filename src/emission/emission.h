#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "emission/observations.h"
#include "emission/parameters.h"
#include "kernels/full_gaussians.h"
#include "kernels/rows.h"

namespace hmm {

class Random;

// The first observation that a family cannot take.
struct BadObservation {
  size_t step = 0;
  std::string reason;  // "the count -3 is negative"
};

// P(observation | state) for one family. It is immutable, and scoring allocates nothing.
// Observations have the type HMM_INT32, HMM_FLOAT32 or HMM_FLOAT64.
class Emission {
 public:
  Emission() = default;
  Emission(const Emission&) = delete;
  Emission& operator=(const Emission&) = delete;
  virtual ~Emission() = default;

  // Fails with HMM_ERROR_ARGUMENT if the family takes no data of this type, even for no steps.
  [[nodiscard]] virtual std::optional<BadObservation> check(const Observations& data) const = 0;

  // Doubles of scratch that `score` needs for a block of any length.
  [[nodiscard]] virtual size_t scratch_size() const { return 0; }

  // Doubles for each step that `score` can leave for training, such as component shares.
  [[nodiscard]] virtual size_t memo_width() const { return 0; }

  // Writes log P(observation | state) for checked data: a row of row_stride(states) for each step,
  // with -infinity in its padding, and never NaN or +infinity. `memo` is null, or takes
  // memo_width() doubles for each step. All three pointers are aligned for SIMD.
  virtual void score(const Observations& data, double* rows, double* memo,
                     double* scratch) const = 0;

  // The same scores without the work, for a family that keeps them in a table.
  [[nodiscard]] virtual std::optional<SymbolRows> look_up(const Observations& /*data*/) const {
    return std::nullopt;
  }

  // Null unless it has covariance matrices.
  [[nodiscard]] virtual const kernels::FullTable* full_table() const { return nullptr; }

  // Draws one observation: a value for each feature.
  virtual void sample(size_t state, Random& random, double* values) const = 0;
};

// Makes a Poisson, Gaussian or mixture emission, or fails with HMM_ERROR_MODEL. The arrays have
// the shape's sizes and are finite, and the weights are normalised. They outlive the result.
// `state_names` may be empty.
std::unique_ptr<Emission> make_numeric_emission(const Shape& shape,
                                                const EmissionParameters& parameters,
                                                std::span<const std::string> state_names);

}  // namespace hmm
