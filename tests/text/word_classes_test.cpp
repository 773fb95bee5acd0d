#include "text/segmenter_training/word_classes.h"

#include <doctest/doctest.h>

#include <random>

namespace hmm {
namespace {

TEST_CASE("words keep their rows exactly while the classes suffice") {
  std::mt19937 random(1);
  std::vector<SpanScores> distinct(50);
  for (SpanScores& rows : distinct) {
    for (int32_t& weight : rows) weight = static_cast<int32_t>(random() % 8001) - 4000;
  }
  std::vector<SpanScores> words;
  std::vector<double> weights;
  for (size_t i = 0; i < 1000; ++i) {
    words.push_back(distinct[i % distinct.size()]);
    weights.push_back(0.1 + static_cast<double>(random() % 100));
  }
  const WordClasses classes = classify_words(words, weights, 64);
  CHECK(classes.means.size() == distinct.size());
  for (size_t i = 0; i < words.size(); ++i) CHECK(classes.means[classes.class_of[i]] == words[i]);
}

TEST_CASE("with too few classes, near words share one at their weighted mean") {
  const std::vector<SpanScores> words{{0}, {1000, 8}, {40}, {1000, 0}};
  const WordClasses classes = classify_words(words, std::vector{3.0, 1.0, 1.0, 1.0}, 2);
  REQUIRE(classes.means.size() == 2);
  for (const size_t word : {0U, 2U}) CHECK(classes.means[classes.class_of[word]] == SpanScores{10});
  for (const size_t word : {1U, 3U})
    CHECK(classes.means[classes.class_of[word]] == SpanScores{1000, 4});
}

}  // namespace
}  // namespace hmm
