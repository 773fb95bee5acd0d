// Where a chain will be some steps on.
#pragma once

#include <cstdint>
#include <span>

#include "trellis/chain.h"

namespace hmm {

// Moves a distribution over the states on, given that the chain has not stopped by then.
// Returns false if it must have stopped.
bool forecast(const Chain& chain, uint64_t steps, std::span<double> distribution);

}  // namespace hmm
