#include "emission/numeric.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "kernels/densities.h"
#include "kernels/rows.h"

namespace hmm {
namespace {

constexpr double kLargestCount = 0x1p53;

template <class Value>
double as_double(Value value) {
  if constexpr (std::is_integral_v<Value>) {
    if (value == HMM_MISSING) return std::numeric_limits<double>::quiet_NaN();
  }
  return value;
}

const char* count_fault(double count) {
  if (count < 0) return " is negative";
  if (count > kLargestCount) return " is too large";
  if (std::isnan(count) || static_cast<double>(static_cast<int64_t>(count)) == count)
    return nullptr;
  return " is not a whole number";
}

const char* real_fault(double value) {
  if (std::isinf(value)) return " is infinite; a missing value is NaN";
  return std::abs(value) > kLargestValue ? " is too large: the limit is 1e100" : nullptr;
}

template <class Fault>
std::optional<BadObservation> first_fault(const Observations& data, const char* noun,
                                          const Fault& fault) {
  return data.visit([&](const auto* values) -> std::optional<BadObservation> {
    for (size_t i = 0; i < data.steps * data.width; ++i) {
      const double value = as_double(values[i]);
      if (const char* reason = fault(value)) {
        const std::string feature = data.width > 1 ? concat(" of feature ", i % data.width) : "";
        return BadObservation{i / data.width, concat(noun, value, feature, reason)};
      }
    }
    return std::nullopt;
  });
}

bool reals_within_limit(const Observations& data) {
  const size_t count = data.steps * data.width;
  if (data.type == HMM_FLOAT64) {
    return kernels::all_within(static_cast<const double*>(data.data), count, kLargestValue);
  }
  return kernels::all_within(static_cast<const float*>(data.data), count,
                             std::numeric_limits<float>::max());
}

}  // namespace

const double* as_points(const Observations& data, double* room) {
  if (data.type == HMM_FLOAT64) return static_cast<const double*>(data.data);
  const size_t count = data.steps * data.width;
  if (data.type == HMM_FLOAT32) {
    kernels::widen(static_cast<const float*>(data.data), count, room);
  } else {
    const auto* counts = static_cast<const int32_t*>(data.data);
    std::transform(counts, counts + count, room, as_double<int32_t>);
  }
  return room;
}

std::optional<BadObservation> check_numbers(hmm_family family, const Observations& data) {
  if (family == HMM_POISSON) {
    return first_fault(data, "the count ", [](double count) { return count_fault(count); });
  }
  if (data.type == HMM_INT32) {
    fail(HMM_ERROR_ARGUMENT, "a Gaussian model takes HMM_FLOAT32 or HMM_FLOAT64, not HMM_INT32");
  }
  if (reals_within_limit(data)) return std::nullopt;
  return first_fault(data, "the value ", real_fault);
}

std::optional<BadObservation> NumericEmission::check(const Observations& data) const {
  return check_numbers(shape_.family, data);
}

size_t NumericEmission::scratch_size() const {
  return kBlockRows * shape_.features + block_scratch_size();
}

void NumericEmission::score(const Observations& data, double* rows, double* memo,
                            double* scratch) const {
  const size_t stride = row_stride(shape_.states);
  const size_t memo_stride = memo_width();
  for (size_t first = 0; first < data.steps; first += kBlockRows) {
    const size_t count = std::min(kBlockRows, data.steps - first);
    score_block(as_points(data.slice(first, count), scratch), count, rows + first * stride,
                memo == nullptr ? nullptr : memo + first * memo_stride,
                scratch + kBlockRows * shape_.features);
  }
}

std::string name_state(std::span<const std::string> state_names, size_t state) {
  return state_names.empty() ? concat("state ", state) : "state " + quote(state_names[state]);
}

std::unique_ptr<Emission> make_numeric_emission(const Shape& shape,
                                                const EmissionParameters& parameters,
                                                std::span<const std::string> state_names) {
  return shape.family == HMM_POISSON ? make_poisson(shape, parameters, state_names)
                                     : make_gaussian(shape, parameters, state_names);
}

}  // namespace hmm
