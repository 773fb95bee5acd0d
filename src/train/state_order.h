// One order for states that training could have numbered in any.
#pragma once

#include "train/specification.h"

namespace hmm {

// Sorts the states by their means, rates or mean symbol numbers, unless the arrays or masks that
// were given tell them apart. Names stay where they are.
void sort_states(const Specification& specification, Parameters& fitted,
                 std::vector<int32_t>& some_states);

// Sorts each state's components by their means, unless an array of theirs was given.
void sort_components(const Specification& specification, Parameters& fitted);

}  // namespace hmm
