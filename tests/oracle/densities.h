// Densities as the textbook writes them, and random parameters to try them on.
#pragma once

#include <span>
#include <vector>

#include "base/random.h"
#include "emission/parameters.h"

namespace hmm::test {

// Every numeric family and kind of covariance, with these sizes.
std::vector<Shape> numeric_shapes(uint32_t states, uint32_t features, uint32_t components);

EmissionParameters random_numeric_parameters(const Shape& shape, Random& random);

// D x D, whatever its kind.
std::vector<double> covariance_matrix(const Shape& shape, const EmissionParameters& parameters,
                                      size_t state, size_t component);

// log(weight * density) of one component. NaN is missing.
double plain_component_score(const Shape& shape, const EmissionParameters& parameters, size_t state,
                             size_t component, std::span<const double> point);

double plain_state_score(const Shape& shape, const EmissionParameters& parameters, size_t state,
                         std::span<const double> point);

}  // namespace hmm::test
