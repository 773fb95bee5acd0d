// Each path is a better one as far back as some step, then another state, then the best way to that
// state. So one Viterbi table serves for all, and each further path costs steps x states.
#include "trellis/best_paths.h"

#include <algorithm>
#include <tuple>

#include "base/log_math.h"
#include "trellis/viterbi_step.h"

namespace hmm {
namespace {

bool is_worse(const Detour& a, const Detour& b) {
  return std::tie(a.score, b.parent, b.step, b.state) <
         std::tie(b.score, a.parent, a.step, a.state);
}

// The best detours, of which no more are kept than can still be used.
class DetourQueue {
 public:
  DetourQueue(std::vector<Detour>& heap, size_t wanted) : heap_(heap), wanted_(wanted) {
    heap_.clear();
  }

  [[nodiscard]] bool empty() const { return heap_.empty() || wanted_ == 0; }

  void offer(const Detour& detour) {
    if (detour.score <= bar_) return;
    heap_.push_back(detour);
    std::ranges::push_heap(heap_, is_worse);
    if (heap_.size() / 2 > wanted_) prune();
  }

  Detour take() {
    std::ranges::pop_heap(heap_, is_worse);
    const Detour best = heap_.back();
    heap_.pop_back();
    --wanted_;
    return best;
  }

 private:
  void prune() {
    std::ranges::sort_heap(heap_, is_worse);
    heap_.erase(heap_.begin(), heap_.end() - static_cast<ptrdiff_t>(wanted_ + 1));
    bar_ = heap_.front().score;
    std::ranges::make_heap(heap_, is_worse);
  }

  std::vector<Detour>& heap_;
  size_t wanted_;
  double bar_ = kLogZero;
};

// Offers each way of leaving path number `index` before the step at which it left its own parent.
void offer_detours(const Chain& chain, const double* delta, const int32_t* path, size_t index,
                   const Detour& origin, DetourQueue& queue) {
  for (size_t t = 0; t < origin.step; ++t, delta += chain.stride()) {
    const double taken = delta[path[t]] + chain.incoming().log_weight(path[t + 1], path[t]);
    for (const auto& edge : chain.incoming().of(path[t + 1])) {
      const auto state = static_cast<int32_t>(edge.other);
      if (state == path[t]) continue;
      queue.offer({origin.score - (taken - (delta[state] + edge.log_weight)), index, t, state});
    }
  }
}

}  // namespace

size_t best_paths(const Job& job, Span sequence, size_t wanted, int32_t* paths, double* scores) {
  if (wanted == 0) return 0;
  const size_t steps = sequence.steps;
  if (steps == 0) {
    scores[0] = 0;
    return 1;
  }
  const Chain& chain = job.chain;
  const size_t stride = chain.stride();
  double* delta = job.scratch.table.reserve(checked_product(steps, stride));
  double unit = 0;
  job.for_each_row(sequence, [&](size_t t, const double* logs) {
    double* row = delta + t * stride;
    unit += viterbi_step(chain, t == 0 ? nullptr : row - stride, logs, row);
  });

  DetourQueue queue(job.scratch.detours, wanted);
  for (size_t j = 0; j < chain.states(); ++j) {
    const double score = delta[(steps - 1) * stride + j] + chain.log_end()[j];
    queue.offer({score, 0, steps - 1, static_cast<int32_t>(j)});
  }
  size_t found = 0;
  for (; !queue.empty(); ++found) {
    const Detour detour = queue.take();
    int32_t* path = paths + found * steps;
    const int32_t* parent = paths + detour.parent * steps;
    std::copy(parent + detour.step + 1, parent + steps, path + detour.step + 1);
    path[detour.step] = detour.state;
    trace_back(chain, delta, detour.step, path);
    scores[found] = detour.score + unit;
    if (found + 1 < wanted) offer_detours(chain, delta, path, found, detour, queue);
  }
  return found;
}

}  // namespace hmm
