// A random part of large data, on which the default starts compete at little cost.
#pragma once

#include <cstdint>
#include <vector>

#include "train/training_job.h"

namespace hmm {

class TrialData {
 public:
  // About `wanted` steps. Sequences are cut only if the chain can start and end anywhere.
  TrialData(const TrainingJob& job, size_t wanted);

  // False if the data is not much larger than that, or comes in no pieces that small.
  [[nodiscard]] bool is_useful() const { return offsets_.size() > 1; }

  [[nodiscard]] Evidence evidence() const;

 private:
  Observations source_;
  AlignedVector<char> values_;
  std::vector<uint64_t> offsets_ = {0};
  std::vector<int32_t> labels_;
};

// Moves what was fitted to a trial a little towards the job's neutral model, so that all that the
// structure allows, and the rest of the data may hold, is possible again.
Parameters reopen(Parameters fitted, const TrainingJob& job);

}  // namespace hmm
