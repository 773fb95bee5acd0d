#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <vector>

#include "base/aligned.h"
#include "base/log_math.h"
#include "emission/emission.h"
#include "kernels/rows.h"
#include "oracle/densities.h"
#include "support/allocations.h"
#include "support/errors.h"
#include "support/simd_targets.h"

namespace hmm::test {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// An emission with the parameters that it refers to.
struct Subject {
  Subject(const Shape& its_shape, EmissionParameters its_parameters)
      : shape(its_shape),
        parameters(std::move(its_parameters)),
        emission(make_numeric_emission(shape, parameters, {})),
        scratch(emission->scratch_size(), kNaN) {}

  AlignedVector<double> score(hmm_data_type type, const void* data, size_t steps) {
    AlignedVector<double> rows(steps * row_stride(shape.states), kNaN);
    const Observations observations{type, data, steps, shape.features};
    CHECK_FALSE(emission->check(observations));
    CHECK(allocations_in(
              [&] { emission->score(observations, rows.data(), nullptr, scratch.data()); }) == 0);
    return rows;
  }

  std::vector<double> draw(size_t steps, Random& random, size_t first_state = 0,
                           size_t stride = 1) {
    std::vector<double> values(steps * shape.features);
    for (size_t step = 0; step < steps; ++step) {
      emission->sample((first_state + step * stride) % shape.states, random,
                       &values[step * shape.features]);
    }
    return values;
  }

  Shape shape;
  EmissionParameters parameters;
  std::unique_ptr<Emission> emission;
  AlignedVector<double> scratch;
};

std::vector<double> plain_rows(const Subject& subject, std::span<const double> points) {
  const Shape& shape = subject.shape;
  std::vector<double> rows;
  for (size_t first = 0; first < points.size(); first += shape.features) {
    for (size_t state = 0; state < row_stride(shape.states); ++state) {
      rows.push_back(state < shape.states ? plain_state_score(shape, subject.parameters, state,
                                                              points.subspan(first, shape.features))
                                          : kLogZero);
    }
  }
  return rows;
}

size_t mismatches(std::span<const double> found, std::span<const double> wanted, double tolerance) {
  size_t count = 0;
  for (size_t i = 0; i < wanted.size(); ++i) {
    const double error = std::abs(found[i] - wanted[i]) / (1 + std::abs(wanted[i]));
    if (found[i] != wanted[i] && !(error <= tolerance)) ++count;
  }
  return count;
}

TEST_CASE("every numeric family scores as the textbook does, on each SIMD target") {
  Random random(1);
  const std::vector<std::array<uint32_t, 3>> sizes = {{1, 1, 1}, {2, 3, 2},  {3, 2, 5}, {7, 9, 3},
                                                      {9, 4, 2}, {16, 2, 2}, {2, 19, 2}};
  for (const auto& [states, features, components] : sizes) {
    for (const Shape& shape : numeric_shapes(states, features, components)) {
      INFO("family ", shape.family, ", covariance ", shape.covariance, ", states ", shape.states);
      Subject subject(shape, random_numeric_parameters(shape, random));
      constexpr size_t kSteps = 75;
      const std::vector<double> drawn = subject.draw(kSteps, random);
      std::vector<float> floats(drawn.begin(), drawn.end());
      for (size_t at = floats.size() / 2; at < floats.size(); ++at) {
        if (random.uniform() < 0.3) floats[at] = kNaN;
      }
      const std::vector<double> doubles(floats.begin(), floats.end());
      const std::vector<double> wanted = plain_rows(subject, doubles);
      for_each_simd_target([&] {
        const auto rows = subject.score(HMM_FLOAT64, doubles.data(), kSteps);
        CHECK(mismatches(rows, wanted, 1e-12) == 0);
        CHECK(subject.score(HMM_FLOAT32, floats.data(), kSteps) == rows);
      });
    }
  }
}

TEST_CASE("scores keep their digits when the data and the means are shifted by 1e8") {
  Random random(2);
  for (const Shape& shape : numeric_shapes(3, 4, 2)) {
    if (shape.family == HMM_POISSON) continue;
    EmissionParameters parameters = random_numeric_parameters(shape, random);
    for (double& mean : parameters.means) mean += 1e8;
    Subject subject(shape, parameters);
    std::vector<double> points = subject.draw(40, random);
    const auto rows = subject.score(HMM_FLOAT64, points.data(), 40);
    for (double& mean : parameters.means) mean -= 1e8;
    for (double& x : points) x -= 1e8;
    CHECK(mismatches(rows, plain_rows(Subject(shape, parameters), points), 1e-12) == 0);
  }
}

TEST_CASE("tied Gaussians keep their digits beside one that is far away") {
  Subject subject({HMM_GAUSSIAN, HMM_COVARIANCE_TIED, 2, 0, 2},
                  {.means = {1e30, 1e30, 0, 1}, .covariances = {2, 1, 1, 2}});
  const std::vector<double> points = {0.5, 0.25, 1e30, 1e30};
  CHECK(mismatches(subject.score(HMM_FLOAT64, points.data(), 2), plain_rows(subject, points),
                   1e-14) == 0);
}

TEST_CASE("features that all but repeat one another can be missing, in runs too") {
  constexpr double kNear = 1 - 1e-10;
  Subject subject({HMM_GAUSSIAN, HMM_COVARIANCE_FULL, 1, 0, 3},
                  {.means = {1, 2, 3}, .covariances = {1, kNear, .5, kNear, 1, .5, .5, .5, 1}});
  const std::vector<double> points = {kNaN, kNaN, 4, kNaN, kNaN, 2,    kNaN, 0,    1,
                                      3,    kNaN, 1, kNaN, kNaN, kNaN, 2,    kNaN, kNaN};
  for_each_simd_target([&] {
    CHECK(mismatches(subject.score(HMM_FLOAT64, points.data(), 6), plain_rows(subject, points),
                     1e-10) == 0);
  });
}

TEST_CASE("a point too far away for any component scores -infinity, not NaN") {
  Subject subject({HMM_GAUSSIAN_MIXTURE, HMM_COVARIANCE_DIAGONAL, 1, 0, 1, 2},
                  {.means = {0, 1}, .covariances = {1e-200, 1e-200}, .weights = {1, 0}});
  const double far = 1e100;
  for_each_simd_target([&] { CHECK(subject.score(HMM_FLOAT64, &far, 1)[0] == kLogZero); });
}

TEST_CASE("Poisson takes whole counts, large ones, missing ones and a rate of 0") {
  Subject subject({.family = HMM_POISSON, .states = 2}, {.rates = {0, 300}});
  const std::vector<int32_t> counts = {0, 1, HMM_MISSING, 255, 256, 5000};
  const std::vector<double> doubles = {0, 1, kNaN, 255, 256, 5000};
  const auto rows = subject.score(HMM_INT32, counts.data(), counts.size());
  CHECK(mismatches(rows, plain_rows(subject, doubles), 1e-12) == 0);
  CHECK(rows[0] == 0);
  CHECK(rows[row_stride(2)] == kLogZero);
}

TEST_CASE("draws have the means and covariances of their state") {
  Random random(3);
  constexpr size_t kDraws = 20000;
  for (const Shape& shape : numeric_shapes(2, 2, 1)) {
    Subject subject(shape, random_numeric_parameters(shape, random));
    std::vector<double> mean = {3, 40};
    std::vector<double> covariance = {3, 0, 0, 40};
    if (shape.family == HMM_POISSON) {
      subject = Subject(shape, {.rates = {1, 1, 3, 40}});
    } else {
      mean = {subject.parameters.means[2], subject.parameters.means[3]};
      covariance = covariance_matrix(shape, subject.parameters, 1, 0);
    }
    const std::vector<double> draws = subject.draw(kDraws, random, 1, 0);
    for (size_t at = 0; at < 4; ++at) {
      const size_t i = at / 2;
      const size_t j = at % 2;
      double offset = 0;
      double product = 0;
      for (size_t k = 0; k < draws.size(); k += 2) {
        offset += (draws[k + i] - mean[i]) / kDraws;
        product += (draws[k + i] - mean[i]) * (draws[k + j] - mean[j]) / kDraws;
      }
      CHECK(std::abs(offset) < 0.03 * std::sqrt(covariance[3 * i]));
      CHECK(std::abs(product - covariance[at]) <
            0.05 * std::sqrt(covariance[3 * i] * covariance[3 * j]));
    }
  }
}

TEST_CASE("parameters that make no density are refused by state") {
  const auto refused = [](const Shape& shape, const EmissionParameters& parameters,
                          const std::string& part) {
    const std::vector<std::string> names = {"calm"};
    check_fails(HMM_ERROR_MODEL, part, [&] { make_numeric_emission(shape, parameters, names); });
  };
  const Shape full{HMM_GAUSSIAN, HMM_COVARIANCE_FULL, 1, 0, 2};
  refused({.family = HMM_POISSON, .states = 1}, {.rates = {-2}}, "calm");
  refused({.family = HMM_GAUSSIAN, .states = 1}, {.means = {0}, .covariances = {0}}, "positive");
  refused({.family = HMM_GAUSSIAN, .states = 1}, {.means = {1e200}, .covariances = {1}}, "limit");
  refused(full, {.means = {0, 0}, .covariances = {1, 0.5, 0.1, 1}}, "not symmetric");
  refused(full, {.means = {0, 0}, .covariances = {1, 2, 2, 1}}, "not positive definite");
  refused(full, {.means = {0, 0}, .covariances = {2, 2, 2, 2}}, "not positive definite");
}

TEST_CASE("the first value that a family cannot take is named") {
  const auto fault = [](const Subject& subject, const std::vector<double>& values) {
    const auto bad = subject.emission->check({HMM_FLOAT64, values.data(), values.size(), 1});
    return bad ? concat(bad->step, ": ", bad->reason) : "none";
  };
  const Subject poisson({.family = HMM_POISSON, .states = 1}, {.rates = {1}});
  CHECK(fault(poisson, {1, -3}) == "1: the count -3 is negative");
  CHECK(fault(poisson, {2.5}) == "0: the count 2.5 is not a whole number");
  const Subject gaussian({.family = HMM_GAUSSIAN, .states = 1}, {.means = {0}, .covariances = {1}});
  std::vector<double> values(20, kNaN);
  CHECK(fault(gaussian, values) == "none");
  values[19] = 1e101;
  CHECK(fault(gaussian, values).starts_with("19: the value 1e+101 is too large"));
  values[5] = kLogZero;
  CHECK(fault(gaussian, values).starts_with("5: the value -inf is infinite"));
  check_fails(HMM_ERROR_ARGUMENT, "HMM_INT32", [&] { (void)gaussian.emission->check({}); });
}

}  // namespace
}  // namespace hmm::test
