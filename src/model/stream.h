// Filtering and decoding one sequence as it arrives.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/model_scores.h"
#include "trellis/online_viterbi.h"

namespace hmm {

class Stream {
 public:
  Stream(std::shared_ptr<const Model> model, hmm_stream_decoding decoding, size_t lag);

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] double log_likelihood() const { return filter_.log_likelihood; }

  // These two change nothing if they fail.
  void push(const Observations& observations);
  void finish();

  void reset();

  // Before the first step, 0 and 1 steps ahead are both the start.
  void predict(uint64_t ahead, std::span<double> distribution) const;

  // Returns how many states it has moved out.
  size_t read(std::span<int32_t> states);

 private:
  struct Filter {
    AlignedVector<double> prediction;  // a wide row, in units of exp(log_unit)
    AlignedVector<double> distribution;
    double log_unit = 0;
    double log_likelihood = 0;
    uint64_t steps = 0;
  };

  void restart();
  void advance(const ModelScores& scores, size_t steps);
  void decode(const ScoreRows& logs, size_t steps);

  std::shared_ptr<const Model> model_;
  Filter filter_;
  Filter trial_;
  std::optional<OnlineViterbi> decoder_;
  std::vector<int32_t> decided_;
  size_t read_ = 0;
  TrellisScratch scratch_;
};

}  // namespace hmm
