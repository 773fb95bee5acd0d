// Joins a model's emissions to the trellis.
#pragma once

#include <cstdint>
#include <string>

#include "emission/observations.h"
#include "model/model.h"
#include "trellis/dead_end.h"
#include "trellis/job.h"

namespace hmm {

// The scores of checked observations, with every state but its label ruled out at a labelled step.
class ModelScores final : public ScoreSource {
 public:
  ModelScores(const Model& model, const Observations& observations, const int32_t* labels,
              TrellisScratch& scratch);

  void write_logs(size_t first, size_t steps, double* rows, double* memo) const override;
  [[nodiscard]] size_t memo_width() const override;
  [[nodiscard]] std::optional<SymbolRows> table() const override;

  // The job refers to this object.
  [[nodiscard]] Job job() const& { return {model_.chain(), *this, scratch_}; }

  // Says why no path gets through a step of the flat data.
  [[nodiscard]] std::string explain(DeadEnd::Cause cause, size_t step) const;

 private:
  const Model& model_;
  Observations observations_;
  const int32_t* labels_;
  TrellisScratch& scratch_;
};

}  // namespace hmm
