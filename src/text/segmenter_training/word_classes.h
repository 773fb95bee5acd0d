// Sorts words into a few classes that share their score rows, so that the rows stay in cache.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "text/segmenter/weights.h"

namespace hmm {

// The rows for the first, an inner and the last position of something, one after another.
using SpanScores = std::array<int32_t, 3 * kBmesCount>;

struct WordClasses {
  std::vector<SpanScores> means;
  std::vector<uint16_t> class_of;  // for each word
};

// At most `limit` classes, up to 65535, with a small squared error. Words count by `weights`, so
// that common ones are kept the most exactly; if few enough differ, all are.
WordClasses classify_words(std::span<const SpanScores> words, std::span<const double> weights,
                           size_t limit);

}  // namespace hmm
