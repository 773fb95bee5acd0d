// Several starts climb side by side, an iteration in each round.
#pragma once

#include <functional>

#include "train/climb.h"

namespace hmm {

using MakeStart = std::function<Parameters(uint32_t index)>;

// Returns the best climb, with the log-likelihood of its parameters in its report. With `halves`,
// the worse half of the starts is dropped after 4 iterations, after 8, after 16 and so on.
Climb race(const TrainingJob& job, uint32_t starts, bool halves, const MakeStart& make_start);

}  // namespace hmm
