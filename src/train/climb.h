// The iterations from one start.
#pragma once

#include <optional>

#include "train/fit.h"
#include "train/gatherer.h"
#include "train/update.h"

namespace hmm {

// It keeps parameters, not models, which with their tables are several times as large.
class Climb {
 public:
  Climb() = default;
  explicit Climb(Parameters start) : next_(Update{std::move(start)}) {}

  // Scores the next parameters and, unless that ends the climb, finds the ones after them.
  void iterate(const TrainingJob& job, Gatherer& gatherer, size_t threads);

  [[nodiscard]] bool has_ended() const { return !next_; }

  // The rest need one iteration, and tell of the latest parameters that were scored.
  [[nodiscard]] double objective() const { return report_.history.back(); }
  [[nodiscard]] bool is_better_than(const Climb& other) const;
  Parameters& parameters() { return reached_.parameters; }  // without symbol names
  FitReport& report() { return report_; }

  // Viterbi training has scored only the best paths.
  void score_all_paths(Gatherer& gatherer, size_t threads);

 private:
  void end(hmm_stop_reason reason);

  Update reached_;
  std::optional<Update> next_;
  FitReport report_;
};

}  // namespace hmm
