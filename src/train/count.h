// Supervised estimation.
#pragma once

#include <memory>

#include "train/training_job.h"

namespace hmm {

// As hmm_count: every step has a label.
std::shared_ptr<const Model> count_model(const TrainingJob& job);

}  // namespace hmm
