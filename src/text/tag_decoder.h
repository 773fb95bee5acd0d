// Tags one sentence: fills a row of scores for each word, then runs Viterbi.
#pragma once

#include <cstdint>
#include <span>

#include "base/aligned.h"
#include "text/tagger_model.h"
#include "trellis/scratch.h"

namespace hmm {

struct WordToTag {
  uint32_t begin = 0;  // code units into the text
  uint32_t end = 0;
  // The tag that the word must take. One of the model's bears on the neighbours' tags too.
  int32_t given_tag = HMM_NO_TAG;
};

// Serves any model. It keeps its memory, so a warm call allocates nothing.
class TagDecoder {
 public:
  // Unit is char or char16_t. `confidences` may be null.
  template <class Unit>
  void tag(const TaggerModel& model, const Unit* text, std::span<const WordToTag> words,
           int32_t* tags, float* confidences);

 private:
  template <class Unit>
  void look_up_words(const TaggerModel& model, const Unit* text, std::span<const WordToTag> words);
  void look_up_neighbours(const TaggerModel& model, size_t steps);
  void decode_first_order(const TaggerModel& model, size_t steps, int32_t* tags,
                          float* confidences);
  void decode_second_order(const TaggerModel& model, size_t steps, int32_t* tags,
                           float* confidences);

  Scratch<uint64_t> keys_;
  Scratch<uint32_t> unknown_;
  Scratch<int8_t> guesses_;
  Scratch<uint16_t> contexts_;  // with an edge at either end, as rows_ has
  Scratch<WordRows> rows_;
  Scratch<int16_t> scores_;
  Scratch<int16_t> table_;
  Scratch<float> log_scores_;
  Scratch<double> posteriors_;
  TrellisScratch trellis_;
  SecondOrderLattice lattice_;
};

}  // namespace hmm
