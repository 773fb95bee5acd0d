// What is known of a model before training.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "model/model.h"
#include "train/fit_options.h"

namespace hmm {

// How to fill in the transitions and the stop probabilities that were not set.
struct ChainGuess {
  double stickiness = 0;  // the share of a row that goes to staying, ahead of the even shares
  double stop = 0.5;
};

// A shape, with any of its names, arrays and masks of allowed steps.
class Specification {
 public:
  // Checks the shape only; the arrays are checked together, when they are used.
  explicit Specification(Parameters parameters);

  [[nodiscard]] const Parameters& given() const { return given_; }
  [[nodiscard]] const Shape& shape() const { return given_.shape; }

  // Any hmm_parameter, masks included. No values unset it.
  void set(hmm_parameter which, std::span<const double> values);
  void set_names(hmm_names which, std::vector<std::string> names);

  [[nodiscard]] bool is_set(hmm_parameter which) const { return !given_.array(which).empty(); }

  // Whether the family has this array, and it is not set.
  [[nodiscard]] bool lacks(hmm_parameter which) const;
  [[nodiscard]] bool lacks_emissions() const;

  // The model of just these arrays, which must keep to the masks.
  [[nodiscard]] std::shared_ptr<const Model> finish() const;

  // The given arrays, checked and cut to the masks, with all states alike in the others.
  [[nodiscard]] Parameters completed(ChainGuess guess = {}) const;

  // Refuses to freeze an array that is not set, or that the masks would change.
  void check_frozen(const FitOptions& options) const;

 private:
  [[nodiscard]] const std::vector<double>& mask_of(hmm_parameter which) const;
  [[nodiscard]] bool allows(hmm_parameter which, size_t index) const;
  void check_mask_kept(hmm_parameter which, const char* consequence) const;
  void complete_start(std::vector<double>& start) const;
  void complete_row(size_t state, ChainGuess guess, Parameters& parameters) const;

  Parameters given_;
  std::array<std::vector<double>, 3> masks_;  // of HMM_START, HMM_TRANSITIONS and HMM_END
};

}  // namespace hmm
