#pragma once

#include <cstddef>
#include <cstdint>

namespace hmm {

// Sequences that lie end to end: sequence i has the steps [offsets[i], offsets[i + 1]).
// offsets[0] need not be 0, so a part of a batch is a batch.
struct Batch {
  const uint64_t* offsets = nullptr;
  size_t count = 0;

  [[nodiscard]] size_t first(size_t sequence) const {
    return static_cast<size_t>(offsets[sequence]);
  }
  [[nodiscard]] size_t length(size_t sequence) const {
    return first(sequence + 1) - first(sequence);
  }
  [[nodiscard]] Batch part(size_t from, size_t to) const { return {offsets + from, to - from}; }
};

}  // namespace hmm
