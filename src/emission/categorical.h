// One symbol of a fixed set for each step.
#pragma once

#include <memory>
#include <span>

#include "emission/emission.h"

namespace hmm {

// `probabilities` is states x symbols with valid rows, and outlives the result.
std::unique_ptr<Emission> make_categorical(const Shape& shape,
                                           std::span<const double> probabilities);

}  // namespace hmm
