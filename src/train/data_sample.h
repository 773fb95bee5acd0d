// A bounded sample of the training data, from which the starts are made.
#pragma once

#include <span>
#include <vector>

#include "model/inference.h"
#include "train/data_profile.h"
#include "train/kmeans.h"

namespace hmm {

class DataSample {
 public:
  // Both references outlive it.
  DataSample(const Shape& shape, const Evidence& evidence, const DataProfile& profile,
             Random& random);

  // Steps from all over the data, and then some labelled steps of each state that has any.
  [[nodiscard]] const std::vector<size_t>& steps() const { return steps_; }

  [[nodiscard]] size_t data_steps() const { return evidence_.observations.steps; }

  // HMM_MISSING if it is not known.
  [[nodiscard]] int32_t label(size_t step) const {
    return evidence_.labels == nullptr ? HMM_MISSING : evidence_.labels[step];
  }

  // How far through its sequence a step is, from 0 to 1.
  [[nodiscard]] double position(size_t step) const;

  // Whether the next step is of the same sequence.
  [[nodiscard]] bool has_successor(size_t step) const;

  // Numeric data only, as is all below. The values less the data's means, divided by `units`.
  [[nodiscard]] Points points(std::span<const size_t> steps, std::span<const double> units) const;

  // Each feature's standard deviation.
  [[nodiscard]] std::vector<double> deviations() const;

  // Each feature's deviation from one step to the next. Where states last, that is the noise
  // within them, and in its units the features that tell states apart count for most.
  [[nodiscard]] std::vector<double> jitters() const;

 private:
  [[nodiscard]] size_t sequence_of(size_t step) const;

  const Evidence& evidence_;
  const DataProfile& profile_;
  std::vector<size_t> steps_;
};

}  // namespace hmm
