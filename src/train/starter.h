// The parameters from which training starts, for the arrays that were not set.
#pragma once

#include <optional>

#include "train/state_guesses.h"
#include "train/training_job.h"

namespace hmm {

class Starter {
 public:
  // The job outlives it.
  explicit Starter(const TrainingJob& job);

  // Each index takes another approach, or other draws. Any thread may call it.
  [[nodiscard]] Parameters start(uint32_t index) const;

  // For a numeric family: every state is like the data as a whole.
  [[nodiscard]] Parameters plain_start() const;

 private:
  [[nodiscard]] ChainGuess chain_guess(uint32_t index) const;
  [[nodiscard]] StateGuess guess_states(uint32_t index, bool left_to_right,
                                        std::span<const double> units, Random& random) const;
  [[nodiscard]] StateGuess split_components(const StateGuess& states, std::span<const double> units,
                                            Random& random) const;
  [[nodiscard]] StateGuess nearest_to_means(std::span<const double> units) const;
  void set_symbols(const StateGuess& guess, Random& random, EmissionParameters& emission) const;
  void set_numbers(const StateGuess& columns, EmissionParameters& emission) const;

  const Specification& specification_;
  const Shape& shape_;
  const Evidence& evidence_;
  const FitOptions& options_;
  const DataProfile& profile_;
  std::optional<DataSample> sample_;   // only if emissions are lacking
  std::vector<double> symbol_shares_;  // of the data, and none of them 0
};

}  // namespace hmm
