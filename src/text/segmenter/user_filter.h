// A Bloom filter on the first symbols of a dictionary's words, which rules out most steps of a text
// with one look-up each. The first two symbols choose a word of the filter; an entry sets three
// bits there, chosen by up to four symbols.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "text/segmenter/steps.h"

namespace hmm {

inline constexpr size_t kFilteredSteps = 4;

class UserFilter {
 public:
  explicit UserFilter(size_t entries);

  // An entry of two or more steps.
  void add(const CharInfo* steps, size_t count);

  // Lists the steps at which an entry may start. In each number the low byte has bit n set if the
  // entry may have n steps (kFilteredSteps: or more), and the rest is the step. `found` has room
  // for count + kStepPadding. Returns their number.
  size_t find(const CharInfo* steps, size_t count, uint32_t* found) const;

 private:
  std::vector<uint32_t> words_;
  int shift_;  // from a hash to a word
};

}  // namespace hmm
