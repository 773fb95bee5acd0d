// How a listed word would be cut if the list lacked it: 图书馆 as 图书 馆.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "text/segmenter_training/training_lexicon.h"

namespace hmm {

struct WordStructure {
  struct Part {
    size_t length = 0;
    uint32_t tag = 0;
  };
  std::vector<Part> parts;  // two or more
  double log_probability = 0;
};

// The likeliest cut into other entries of one list, each drawn by its frequency.
WordStructure find_structure(const TrainingLexicon& lexicon, size_t word, size_t list);

}  // namespace hmm
