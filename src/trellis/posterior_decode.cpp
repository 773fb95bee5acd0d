#include "trellis/posterior_decode.h"

#include <algorithm>
#include <utility>

#include "base/log_math.h"
#include "trellis/posteriors.h"

namespace hmm {
namespace {

static_assert(HMM_MAX_STATES <= UINT16_MAX);

size_t best_of(const double* row, size_t states) {
  return static_cast<size_t>(std::max_element(row, row + states) - row);
}

// Where every step is allowed, each state can be chosen by itself.
class EachStepAlone final : public PosteriorSink {
 public:
  EachStepAlone(const Chain& chain, size_t first, int32_t* path)
      : chain_(chain), first_(first), path_(path) {}

  void take(const PosteriorBlock& block) override {
    for (size_t t = 0; t < block.steps; ++t) {
      path_[block.first - first_ + t] =
          static_cast<int32_t>(best_of(block.rows + t * chain_.stride(), chain_.states()));
    }
  }

 private:
  const Chain& chain_;
  size_t first_;
  int32_t* path_;
};

// gain[t][i] = posterior[t][i] + the largest gain[t + 1][j] over the allowed steps from i to j,
// for states whose posterior is not 0. Blocks come last first, as this needs.
class AlongAllowedSteps final : public PosteriorSink {
 public:
  AlongAllowedSteps(const Job& job, Span sequence)
      : edges_(job.chain.outgoing()),
        states_(job.chain.states()),
        sequence_(sequence),
        gain_(job.scratch.table.reserve(2 * states_)),
        later_(gain_ + states_),
        successors_(job.scratch.pointers.reserve(checked_product(sequence.steps, states_))) {}

  void take(const PosteriorBlock& block) override {
    for (size_t t = block.steps; t-- > 0;) {
      add_step(block.first - sequence_.first + t, block.rows + t * row_stride(states_));
    }
  }

  void write_path(int32_t* path) const {
    size_t state = best_of(gain_, states_);
    for (size_t t = 0; t < sequence_.steps; ++t) {
      path[t] = static_cast<int32_t>(state);
      state = successors_[t * states_ + state];
    }
  }

 private:
  void add_step(size_t step, const double* posteriors) {
    std::swap(gain_, later_);
    const bool last = step + 1 == sequence_.steps;
    for (size_t i = 0; i < states_; ++i) {
      double best = last && posteriors[i] > 0 ? 0 : kLogZero;
      uint32_t successor = 0;
      if (!last && posteriors[i] > 0) {
        for (const auto& edge : edges_.of(i)) {
          if (later_[edge.other] <= best) continue;
          best = later_[edge.other];
          successor = edge.other;
        }
      }
      gain_[i] = posteriors[i] + best;
      successors_[step * states_ + i] = static_cast<uint16_t>(successor);
    }
  }

  const Edges& edges_;
  size_t states_;
  Span sequence_;
  double* gain_;
  double* later_;
  uint16_t* successors_;
};

}  // namespace

double posterior_decode(const Job& job, Span sequence, int32_t* path) {
  if (sequence.steps == 0) return 0;
  const uint64_t offsets[] = {sequence.first, sequence.first + sequence.steps};
  double log_likelihood = 0;
  if (job.chain.allows_every_step()) {
    EachStepAlone sink(job.chain, sequence.first, path);
    posteriors(job, {offsets, 1}, sink, nullptr, &log_likelihood);
  } else {
    AlongAllowedSteps sink(job, sequence);
    posteriors(job, {offsets, 1}, sink, nullptr, &log_likelihood);
    sink.write_path(path);
  }
  return log_likelihood;
}

}  // namespace hmm
