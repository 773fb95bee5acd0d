// Adds steps to statistics, weighted by their posteriors or given their states.
#pragma once

#include <optional>

#include "model/inference.h"
#include "train/moment_finder.h"
#include "train/monitor.h"
#include "train/statistics.h"

namespace hmm {

// Holds scratch for one shape, and serves one thread.
class Accumulator final : private PosteriorSink {
 public:
  Accumulator(const Shape& shape, Monitor& monitor);

  // Baum-Welch's E-step. Writes a log-likelihood for each sequence.
  void add_expected(const Model& model, const Evidence& evidence, Statistics& statistics,
                    double* log_likelihoods);

  // Counts along known states, which are indexed as the observations are.
  void add_paths(const Model& model, const Evidence& evidence, const int32_t* states,
                 Statistics& statistics);

  TrellisScratch& trellis() { return trellis_; }

 private:
  void take(const PosteriorBlock& block) override;
  [[nodiscard]] bool wants_memo() const override;

  void aim(const Model& model, const Evidence& evidence, Statistics& statistics);
  void add_numbers(const PosteriorBlock& block);
  void add_known(size_t first, size_t steps, const int32_t* states);

  Shape shape_;
  Monitor& monitor_;
  std::optional<MomentFinder> finder_;
  TrellisScratch trellis_;
  Scratch<double> points_;
  Scratch<double> component_weights_;
  Scratch<double> known_;

  // Those of the call under way.
  const Model* model_ = nullptr;
  Observations observations_;
  Statistics* statistics_ = nullptr;
};

}  // namespace hmm
