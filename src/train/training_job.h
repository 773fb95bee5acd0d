// A specification, data and options that have been checked against one another.
#pragma once

#include "model/inference.h"
#include "train/data_profile.h"
#include "train/specification.h"

namespace hmm {

struct TrainingJob {
  // `completed` is the model of given.completed(), and the evidence has been checked against it.
  // Its batch starts at 0, and it and the specification outlive the job.
  TrainingJob(const Specification& given, std::shared_ptr<const Model> completed,
              const Evidence& data, const FitOptions& chosen);

  const Specification& specification;
  Evidence evidence;  // without labels if none is known
  FitOptions options;
  std::shared_ptr<const Model> neutral;  // its zeros are the structure
  DataProfile profile;
};

}  // namespace hmm
