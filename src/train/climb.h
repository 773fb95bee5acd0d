// The iterations from one start.
#pragma once

#include <memory>

#include "train/fit.h"
#include "train/gatherer.h"

namespace hmm {

class Climb {
 public:
  Climb() = default;
  explicit Climb(Parameters start) : next_(std::make_shared<const Model>(std::move(start))) {}

  // Scores the next model and, unless that ends the climb, makes the one after it.
  void iterate(const TrainingJob& job, Gatherer& gatherer, size_t threads);

  [[nodiscard]] bool has_ended() const { return next_ == nullptr; }

  // These need one iteration, and tell of the latest model that was scored.
  [[nodiscard]] double objective() const { return reached_.report.history.back(); }
  [[nodiscard]] bool is_better_than(const Climb& other) const;
  [[nodiscard]] const Fit& reached() const { return reached_; }

 private:
  void end(hmm_stop_reason reason);

  Fit reached_;
  bool collapsed_ = false;
  std::shared_ptr<const Model> next_;
  bool next_collapsed_ = false;
};

}  // namespace hmm
