// Tags one sentence: fills a row of scores for each word, then runs Viterbi.
#pragma once

#include <cstdint>
#include <span>

#include "base/aligned.h"
#include "text/tagger/model.h"
#include "text/tagger/recent_words.h"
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
  // The words are in the order of the text. Unit is char or char16_t. `confidences` may be null.
  template <class Unit>
  void tag(const TaggerModel& model, const Unit* text, std::span<const WordToTag> words,
           int32_t* tags, float* confidences);

 private:
  void reserve(size_t steps, size_t stride, size_t text_bytes);
  template <class Unit>
  size_t recall_words(size_t stride, const Unit* text, std::span<const WordToTag> words);
  template <class Unit>
  void look_up_words(const TaggerModel& model, const Unit* text, std::span<const WordToTag> words,
                     size_t count);
  void look_up_pairs(const TaggerModel& model, size_t steps);
  void decode(const TaggerModel& model, std::span<const WordToTag> words, int32_t* tags,
              float* confidences);
  void decode_first_order(const TaggerModel& model, size_t steps, int32_t* tags,
                          float* confidences);
  void decode_second_order(const TaggerModel& model, size_t steps, int32_t* tags,
                           float* confidences);

  size_t capacity_ = 0;  // in words, of the buffers whose size does not depend on the model
  RecentWords recent_;
  Scratch<char> padded_text_;
  Scratch<RecentWords::Key> recent_keys_;
  Scratch<uint32_t> missing_;  // the words that are not among the recent ones
  Scratch<uint64_t> keys_;
  Scratch<uint32_t> unknown_;
  Scratch<int8_t> guesses_;
  Scratch<uint16_t> pair_symbols_;  // with an edge at either end, as rows_ has
  Scratch<WordRows> rows_;
  Scratch<int16_t> scores_;
  Scratch<int32_t> table_;
  Scratch<float> log_scores_;
  Scratch<double> posteriors_;
  TrellisScratch trellis_;
  SecondOrderLattice lattice_;
};

}  // namespace hmm
