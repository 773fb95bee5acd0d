// A decoded series as a picture.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/dataset.h"

namespace hmm::cli {

struct Decoding {
  const Dataset* data = nullptr;
  std::vector<std::string> state_names;
  std::vector<int32_t> states;     // For each step.
  std::vector<double> posteriors;  // Steps x states.
};

// The series coloured by state, above its posteriors. The size does not grow with the series:
// steps that fall on one column of pixels are drawn as one.
std::string draw_svg(const Decoding& decoding);

}  // namespace hmm::cli
