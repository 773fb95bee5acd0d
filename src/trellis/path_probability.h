// The probability of one given path.
#pragma once

#include <cstdint>
#include <span>

#include "trellis/job.h"

namespace hmm {

// log P(path), with its stop. Refuses a state that is out of range.
double log_probability_of_path(const Chain& chain, std::span<const int32_t> path);

// log P(the steps from 0 | path), for a checked path.
double log_probability_given_path(const Job& job, std::span<const int32_t> path);

}  // namespace hmm
