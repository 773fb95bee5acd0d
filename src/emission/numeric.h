// What the Poisson, Gaussian and mixture families share: their data is rows of numbers.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "emission/emission.h"

namespace hmm {

// Data and means are at most this large, and variances at least the inverse of its square, so that
// no sum of squares overflows into NaN.
inline constexpr double kLargestValue = 1e100;
inline constexpr double kLeastVariance = 1e-200;

// The data as doubles, with NaN for a missing value: in place, or else in `room`.
const double* as_points(const Observations& data, double* room);

// The first value that a numeric family cannot take. Fails if it takes no data of this type.
std::optional<BadObservation> check_numbers(hmm_family family, const Observations& data);

// Scores a few rows at a time, so that its scratch stays small and in the cache.
class NumericEmission : public Emission {
 public:
  static constexpr size_t kBlockRows = 64;

  explicit NumericEmission(const Shape& shape) : shape_(shape) {}

  [[nodiscard]] std::optional<BadObservation> check(const Observations& data) const final;
  [[nodiscard]] size_t scratch_size() const final;
  void score(const Observations& data, double* rows, double* memo, double* scratch) const final;

 private:
  [[nodiscard]] virtual size_t block_scratch_size() const = 0;

  // As `score`, for kBlockRows points at most.
  virtual void score_block(const double* points, size_t count, double* rows, double* memo,
                           double* scratch) const = 0;

  Shape shape_;
};

// "state 2", or "state 'rainy'", for messages.
std::string name_state(std::span<const std::string> state_names, size_t state);

std::unique_ptr<Emission> make_poisson(const Shape& shape, const EmissionParameters& parameters,
                                       std::span<const std::string> state_names);

// Gaussians and their mixtures.
std::unique_ptr<Emission> make_gaussian(const Shape& shape, const EmissionParameters& parameters,
                                        std::span<const std::string> state_names);

}  // namespace hmm
