#include "text/tagger_training/evaluation.h"

#include <algorithm>

#include "text/tagger_training/data.h"

namespace hmm {
namespace {

// The tagger's number for each tag of the source; one past its last for a tag that it lacks.
std::vector<size_t> match_tags(const std::vector<std::string>& names, const CorpusSource& source) {
  std::vector<size_t> numbers;
  numbers.reserve(source.tags.size());
  for (const std::string& tag : source.tags) {
    numbers.push_back(static_cast<size_t>(std::ranges::find(names, tag) - names.begin()));
  }
  return numbers;
}

}  // namespace

TaggerEvaluation evaluate_tagger(const Tagger& tagger, const Corpus& gold, bool with_confusions) {
  const size_t tag_count = tagger.tag_names().size();
  TaggerEvaluation result;
  if (with_confusions) result.confusions.resize(checked_product(tag_count, tag_count));
  hmm_evaluation& counts = result.counts;
  TaggerScratch scratch;
  for (const CorpusSource& source : gold.sources) {
    if (!source.has_words()) fail(HMM_ERROR_DATA, source.name, " holds no gold sentences");
    require_tags(source);
    const std::vector<size_t> numbers = match_tags(tagger.tag_names(), source);
    for (const Sentence& sentence : source.sentences) {
      std::vector<WordToTag> words = words_to_tag(sentence);
      std::vector<int32_t> tags(words.size());
      tagger.tag_words(sentence.text.data(), words, tags.data(), nullptr, scratch);
      for (size_t t = 0; t < words.size(); ++t) {
        const size_t right = numbers[sentence.words[t].tag];
        const bool is_correct = std::cmp_equal(tags[t], right);
        const bool is_unknown = !tagger.model().knows(sentence.word(t));
        ++counts.gold;
        counts.correct += uint64_t{is_correct};
        counts.unknown += uint64_t{is_unknown};
        counts.unknown_correct += uint64_t{is_correct && is_unknown};
        if (with_confusions && right < tag_count) ++result.confusions[right * tag_count + tags[t]];
      }
    }
  }
  if (counts.gold == 0) fail(HMM_ERROR_DATA, "there are no words to evaluate on");
  counts.predicted = counts.gold;
  return result;
}

}  // namespace hmm
