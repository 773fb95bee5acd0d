#include "trellis/online_viterbi.h"

#include <algorithm>
#include <cmath>

#include "base/log_math.h"
#include "trellis/viterbi_step.h"

namespace hmm {
namespace {

// A search for merged paths costs the pending steps, so long searches are spaced out.
constexpr size_t kShortSearch = 64;

BestState best_of(const Chain& chain, const double* delta, bool stopping) {
  if (stopping) return best_stop(chain, delta);
  const double* best = std::max_element(delta, delta + chain.states());
  return {static_cast<int32_t>(best - delta), *best};
}

// An endless stream would otherwise run out of digits.
void keep_small(const Chain& chain, double* delta) {
  constexpr double kLarge = 0x1p32;
  const double top = best_of(chain, delta, false).score;
  if (std::abs(top) < kLarge || top == kLogZero) return;
  for (size_t j = 0; j < chain.states(); ++j) delta[j] -= top;
}

}  // namespace

OnlineViterbi::OnlineViterbi(const Chain& chain, std::optional<size_t> lag)
    : chain_(&chain), lag_(lag), row_size_(chain.stride() * (can_get_stuck() ? 2 : 1)) {}

bool OnlineViterbi::add(const double* logs, std::vector<int32_t>& decided) {
  const size_t row = path_.size();
  rows_.resize((row + 1) * row_size_);
  path_.push_back(-1);
  viterbi_step(*chain_, row == 0 ? nullptr : delta(row - 1), logs, delta(row));
  keep_small(*chain_, delta(row));
  if (can_get_stuck()) std::copy_n(logs, chain_->stride(), delta(row) + chain_->stride());
  if (!lag_) {
    if (pending() > 2 * pending_after_search_ + 4 * kShortSearch) decide_where_paths_merge(decided);
    return true;
  }
  if (pending() <= *lag_) return true;
  if (!choose_path(false)) return false;
  decide(1, decided);
  return true;
}

void OnlineViterbi::settle(std::vector<int32_t>& decided) {
  if (lag_ || pending() == 0) return;
  if (pending_after_search_ <= kShortSearch || pending() > pending_after_search_ * 9 / 8) {
    decide_where_paths_merge(decided);
  }
}

bool OnlineViterbi::finish(std::vector<int32_t>& decided) {
  if (pending() == 0) return path_.empty() || chain_->log_end()[path_.back()] != kLogZero;
  if (!choose_path(true)) return false;
  decided.insert(decided.end(), path_.begin() + static_cast<ptrdiff_t>(first_pending_),
                 path_.end());
  return true;
}

void OnlineViterbi::restart() {
  path_.clear();
  first_pending_ = pending_after_search_ = 0;
}

void OnlineViterbi::save_marked_rows() {
  if (mark_.is_saved) return;
  saved_rows_.resize(mark_.rows * row_size_);
  saved_path_.resize(mark_.rows);
  std::copy_n(rows_.begin(), saved_rows_.size(), saved_rows_.begin());
  std::copy_n(path_.begin(), saved_path_.size(), saved_path_.begin());
  mark_.is_saved = true;
}

// Allocates nothing.
void OnlineViterbi::return_to_mark(std::vector<int32_t>& decided) {
  if (mark_.is_saved) {
    rows_.swap(saved_rows_);
    path_.swap(saved_path_);
  }
  first_pending_ = mark_.first_pending;
  pending_after_search_ = mark_.pending_after_search;
  path_.resize(first_pending_);
  path_.resize(mark_.rows, -1);
  decided.resize(mark_.decided);
}

bool OnlineViterbi::choose_path(bool stopping) {
  const auto follows_decided = [&] {
    return first_pending_ == 0 || chain_->outgoing().log_weight(path_[first_pending_ - 1],
                                                                path_[first_pending_]) > kLogZero;
  };
  if (!trace_from_best(stopping)) return false;
  return follows_decided() || (restart_from_decided(stopping) && trace_from_best(stopping));
}

// Stops early where it meets the path that was traced before.
bool OnlineViterbi::trace_from_best(bool stopping) {
  size_t row = path_.size() - 1;
  BestState best = best_of(*chain_, delta(row), stopping);
  if (best.score == kLogZero) return false;
  while (path_[row] != best.state) {
    path_[row] = best.state;
    if (row == first_pending_) break;
    best.state = best_predecessor(*chain_, delta(--row), best.state);
  }
  return true;
}

// Works the pending rows out again, from the last decided state alone.
bool OnlineViterbi::restart_from_decided(bool stopping) {
  const size_t stride = chain_->stride();
  trial_.assign((pending() + 1) * stride, kLogZero);
  trial_[path_[first_pending_ - 1]] = 0;
  for (size_t k = 0; k < pending(); ++k) {
    viterbi_step(*chain_, &trial_[k * stride], delta(first_pending_ + k) + stride,
                 &trial_[(k + 1) * stride]);
  }
  if (best_of(*chain_, &trial_[pending() * stride], stopping).score == kLogZero) return false;
  save_marked_rows();
  for (size_t k = 0; k < pending(); ++k) {
    std::copy_n(&trial_[(k + 1) * stride], stride, delta(first_pending_ + k));
    path_[first_pending_ + k] = -1;
  }
  return true;
}

void OnlineViterbi::decide_where_paths_merge(std::vector<int32_t>& decided) {
  size_t row = path_.size() - 1;
  survivors_.clear();
  for (size_t j = 0; j < chain_->states(); ++j) {
    if (delta(row)[j] != kLogZero) survivors_.push_back(static_cast<int32_t>(j));
  }
  while (survivors_.size() > 1 && row > first_pending_) {
    --row;
    for (int32_t& state : survivors_) state = best_predecessor(*chain_, delta(row), state);
    std::ranges::sort(survivors_);
    survivors_.erase(std::ranges::unique(survivors_).begin(), survivors_.end());
  }
  if (survivors_.size() == 1) {
    path_[row] = survivors_.front();
    trace_back(*chain_, delta(first_pending_), row - first_pending_, &path_[first_pending_]);
    decide(row + 1 - first_pending_, decided);
  }
  pending_after_search_ = pending();
}

void OnlineViterbi::decide(size_t count, std::vector<int32_t>& decided) {
  const int32_t* first = &path_[first_pending_];
  decided.insert(decided.end(), first, first + count);
  first_pending_ += count;
  const auto stale = static_cast<ptrdiff_t>(first_pending_ - 1);
  if (first_pending_ <= pending()) return;
  save_marked_rows();
  rows_.erase(rows_.begin(), rows_.begin() + stale * static_cast<ptrdiff_t>(row_size_));
  path_.erase(path_.begin(), path_.begin() + stale);
  first_pending_ = 1;
}

}  // namespace hmm
