// Viterbi for a sequence that arrives step by step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/aligned.h"
#include "trellis/chain.h"

namespace hmm {

// Keeps a row for each step whose state is not decided yet. Decided states are appended to
// `decided`. Without a lag, a state is decided once all best paths agree on it. With one, it is
// taken from the best path `lag` steps later that can follow the states decided before it.
class OnlineViterbi {
 public:
  OnlineViterbi(const Chain& chain, std::optional<size_t> lag);

  // Runs `change`, which makes the next three calls. If it throws, this and `decided` are as
  // before.
  template <class Change>
  void all_or_nothing(std::vector<int32_t>& decided, const Change& change) {
    mark_ = {path_.size(), first_pending_, pending_after_search_, decided.size()};
    try {
      change();
    } catch (...) {
      return_to_mark(decided);
      throw;
    }
  }

  // The step must be possible. Returns false if it cannot follow the states decided so far.
  bool add(const double* logs, std::vector<int32_t>& decided);

  // Decides what it can, where `add` has put that off.
  void settle(std::vector<int32_t>& decided);

  // Decides the rest, or returns false if no path can stop here.
  bool finish(std::vector<int32_t>& decided);

  void restart();

 private:
  // How things stood before a change. Most changes only append, so the rows are saved only ahead of
  // work that overwrites them, and that costs as much itself.
  struct Mark {
    size_t rows = 0;
    size_t first_pending = 0;
    size_t pending_after_search = 0;
    size_t decided = 0;
    bool is_saved = false;
  };

  [[nodiscard]] bool can_get_stuck() const { return lag_ && !chain_->allows_every_step(); }
  [[nodiscard]] size_t pending() const { return path_.size() - first_pending_; }
  [[nodiscard]] double* delta(size_t row) { return &rows_[row * row_size_]; }

  void save_marked_rows();
  void return_to_mark(std::vector<int32_t>& decided);
  bool choose_path(bool stopping);
  bool trace_from_best(bool stopping);
  bool restart_from_decided(bool stopping);
  void decide_where_paths_merge(std::vector<int32_t>& decided);
  void decide(size_t count, std::vector<int32_t>& decided);

  const Chain* chain_;
  std::optional<size_t> lag_;
  size_t row_size_;  // the scores of the paths, then those of the step if it can get stuck
  AlignedVector<double> rows_;  // from the last decided step, or a little before
  std::vector<int32_t> path_;   // for each row; the latest path that was traced, or -1
  size_t first_pending_ = 0;
  size_t pending_after_search_ = 0;
  std::vector<int32_t> survivors_;
  AlignedVector<double> trial_;
  Mark mark_;
  AlignedVector<double> saved_rows_;
  std::vector<int32_t> saved_path_;
};

}  // namespace hmm
