// Forward-backward, in memory that grows with the square root of the longest sequence.
#pragma once

#include "trellis/job.h"
#include "trellis/posterior_sink.h"

namespace hmm {

// `counts` may be null.
void posteriors(const Job& job, Batch batch, PosteriorSink& sink, const ChainCounts* counts,
                double* log_likelihoods);

// Copies posteriors, without their padding, to a table that is indexed as the flat data is.
class PosteriorTable final : public PosteriorSink {
 public:
  PosteriorTable(double* table, size_t states) : table_(table), states_(states) {}

  void take(const PosteriorBlock& block) override;

 private:
  double* table_;
  size_t states_;
};

}  // namespace hmm
