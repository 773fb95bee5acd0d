// The keys and the nesting of a JSON model, for its reader and its writer.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "emission/parameters.h"

namespace hmm {

inline constexpr int kJsonVersion = 1;
inline constexpr size_t kLongestJson = size_t{1} << 30;

// By hmm_family.
inline constexpr std::array<std::string_view, 5> kJsonFamilies = {"categorical", "poisson",
                                                                  "gaussian", "gmm", "scores"};

// One level of nested lists, with an item for each state, symbol, component or feature.
struct JsonAxis {
  size_t length = 0;
  std::string_view noun;
};

struct JsonArray {
  std::string_view key;
  hmm_parameter parameter = HMM_START;
  std::vector<JsonAxis> axes;
};

// Start, transitions and end.
std::vector<JsonArray> json_chain_arrays(const Shape& shape);

std::vector<JsonArray> json_emission_arrays(const Shape& shape);

}  // namespace hmm
