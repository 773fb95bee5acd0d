#pragma once

#include <hmm/hmm.h>

#include <cstddef>
#include <string>
#include <vector>

#include "emission/parameters.h"

namespace hmm {

// The symbol that stands for every name that a model lacks.
inline constexpr const char* kUnknownSymbol = "<unk>";

// All that defines a model, unchecked. Arrays are laid out as hmm_parameter says; empty is unset.
struct Parameters {
  Shape shape;
  std::vector<double> start;
  std::vector<double> transitions;
  std::vector<double> end;
  EmissionParameters emission;
  std::vector<std::string> state_names;
  std::vector<std::string> symbol_names;
  std::vector<std::string> feature_names;

  // HMM_START to HMM_WEIGHTS; any other is HMM_ERROR_ARGUMENT.
  std::vector<double>& array(hmm_parameter which);
  [[nodiscard]] const std::vector<double>& array(hmm_parameter which) const;

  std::vector<std::string>& names(hmm_names which);
  [[nodiscard]] const std::vector<std::string>& names(hmm_names which) const;

  bool operator==(const Parameters&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & shape & start & transitions & end & emission;
    archive & state_names & symbol_names & feature_names;
  }
};

// Refuses a shape that is inconsistent or past a limit. The sizes below need a checked shape.
void check_shape(const Shape& shape);

// The values in an array, HMM_ALLOWED_* too; 0 if the family does not have it.
size_t array_size(const Shape& shape, hmm_parameter which);
size_t name_count(const Shape& shape, hmm_names which);

// "transitions", "means" and so on.
const char* array_name(hmm_parameter which);

// Refuses names that are too few or too many, repeated, empty, not UTF-8 or hold a NUL.
void check_names(const Shape& shape, hmm_names which, const std::vector<std::string>& names);

// Checks the shape, the names and the arrays that are set, and normalises each row of
// probabilities that is off 1 by rounding. Doing it again changes no bit.
void check_and_normalise(Parameters& parameters);

// For messages: the name in quotes, or the number if there are no names.
std::string describe(const std::vector<std::string>& names, size_t index);

}  // namespace hmm
