// The long-run share of time in each state.
#pragma once

#include <span>

#include "model/parameters.h"

namespace hmm {

// For any valid chain, periodic or not, from its start. One that stops starts again.
void stationary_distribution(const Parameters& parameters, std::span<double> distribution);

}  // namespace hmm
