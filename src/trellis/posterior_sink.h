#pragma once

#include <cstddef>

namespace hmm {

// P(state | its sequence) for consecutive steps, which may belong to several sequences.
struct PosteriorBlock {
  size_t first = 0;  // the first step's place in the flat data
  size_t steps = 0;
  const double* rows = nullptr;  // aligned, row_stride(states) apart, with 0 in the padding
  const double* memo = nullptr;  // what scoring these same steps left, if the sink wants it
};

// Takes each step of the data once: sequences in order, but a long one from its last block back.
// The rows of an impossible sequence are 0. Throwing cancels the work.
class PosteriorSink {
 public:
  PosteriorSink() = default;
  PosteriorSink(const PosteriorSink&) = delete;
  PosteriorSink& operator=(const PosteriorSink&) = delete;
  virtual ~PosteriorSink() = default;

  virtual void take(const PosteriorBlock& block) = 0;

  [[nodiscard]] virtual bool wants_memo() const { return false; }
};

// Expected counts are added to these: N, N x N and N values. `end` counts each last state.
struct ChainCounts {
  double* start = nullptr;
  double* transitions = nullptr;
  double* end = nullptr;
};

}  // namespace hmm
