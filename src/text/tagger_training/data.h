// A corpus as the tagger's trainers use it: words and tags by number.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "text/corpus/corpus.h"
#include "text/tagger/model.h"
#include "text/tagger/tag_decoder.h"

namespace hmm {

struct WordType {
  Spelling spelling;
  std::vector<uint32_t> allowed;  // by the tag dictionaries, ascending; empty if it is in none
};

struct NumberedSentence {
  const Sentence* source = nullptr;
  std::vector<uint32_t> words;
  std::vector<uint32_t> tags;  // empty if unlabelled
  bool auxiliary = false;
};

// It points into the corpus that it was made from.
struct TaggerData {
  std::vector<std::string> tags;  // sorted
  LetterTable letters;
  std::vector<WordType> types;
  std::vector<NumberedSentence> tagged;
  std::vector<NumberedSentence> unlabelled;
  bool has_dictionary = false;

  // Auxiliary sentences, whose tags from tags.size() on are of their own convention.
  std::vector<NumberedSentence> foreign;

  // A hint is 1 + a tag of the model or, past those, a tag of the word lists.
  std::map<uint64_t, uint32_t> listed_hints;  // by WordForm::letters
  uint32_t hint_count = 0;

  [[nodiscard]] uint32_t listed_hint(uint64_t letters_key) const {
    const auto found = listed_hints.find(letters_key);
    return found == listed_hints.end() ? HintTable::kNoHint : found->second;
  }
};

// With `base`, its tags and letters are used, and any other tag is refused.
TaggerData number_corpus(const Corpus& corpus, const TaggerModel* base = nullptr);

// The words of the tagged sentences that may have a context of their own: those seen `least_count`
// times, or the commonest of them if that would be too many for 16-bit indices.
std::vector<uint32_t> common_words(const TaggerData& data, uint32_t least_count);

// Refuses a source with a word that has no tag, by file and line.
void require_tags(const CorpusSource& source);

std::vector<WordToTag> words_to_tag(const Sentence& sentence);

// The model's tags for a corpus's sentence. `confidences` may be null.
std::vector<int32_t> tag_sentence(const TaggerModel& model, const Sentence& sentence,
                                  TagDecoder& decoder, float* confidences = nullptr);

// Calls visit(clue, hint) for every clue of the kind kHint that a word can have.
template <class Visit>
void for_each_hint_clue(const TaggerData& data, const Visit& visit) {
  for (uint32_t hint = 0; hint < data.hint_count; ++hint) {
    for (uint32_t casing = 0; casing < WordForm::kCasings; ++casing)
      visit(hint_clue(hint, casing), hint);
  }
}

inline bool may_have_case(const Spelling& word) {
  return (word.classes & (kUpperCase | kOtherLetter)) != 0;
}

// Rounds `scale` * (value - offset) to a row of `stride` bytes, cutting off what does not fit.
TagRow quantise(std::span<const float> values, float offset, float scale, size_t stride);

// The same, with the largest value at 127.
TagRow quantise_word(std::span<const float> values, float scale, size_t stride);

// The same for a step, within kMaxTagScore.
int16_t quantise_step(double value);

}  // namespace hmm
