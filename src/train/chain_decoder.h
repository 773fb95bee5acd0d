#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "train/perceptron.h"

namespace hmm {

// Viterbi over weights that change between calls, visiting only the labels that each position
// offers. It keeps its buffers from one sequence to the next.
class ChainDecoder {
 public:
  explicit ChainDecoder(const LabelChain& chain);

  std::span<const std::uint32_t> labels_of(LabelChoice choice) const;

  // `scores` has a row for each position; `choices` is empty or has an entry for each. False if
  // every path takes a forbidden step. Ties go to the label listed first.
  bool decode(std::span<const float> scores, std::span<const float> steps,
              std::span<const LabelChoice> choices, std::vector<std::uint32_t>& path);

 private:
  struct Best {
    float score;
    std::uint32_t from;
  };
  Best best_step(std::span<const std::uint32_t> sources, std::uint32_t to,
                 std::span<const float> steps) const;

  const LabelChain& chain_;
  std::vector<std::uint32_t> all_labels_;
  std::vector<float> barriers_;  // a table of steps: -infinity where forbidden, else 0
  std::vector<float> previous_, current_;
  std::vector<std::uint32_t> back_;
};

}  // namespace hmm
