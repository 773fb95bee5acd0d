#include "text/tagger_training/data.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/fields.h"
#include "text/corpus/word_list.h"

namespace hmm {
namespace {

std::vector<std::string> own_tags(const Corpus& corpus) {
  std::set<std::string> tags;
  for (const CorpusSource& source : corpus.sources) {
    if (source.auxiliary && source.has_words()) continue;
    tags.insert(source.tags.begin(), source.tags.end());
  }
  if (tags.empty()) {
    fail(HMM_ERROR_DATA, "a tagger needs tagged sentences that are not auxiliary, or a tag ",
         "dictionary, and there are none");
  }
  check_limit(tags.size(), kMaxTags, "distinct tags");
  return {tags.begin(), tags.end()};
}

class Numberer {
 public:
  explicit Numberer(TaggerData& data) : data_(data) {
    for (const std::string& tag : data.tags) tags_.emplace(tag, tags_.size());
  }

  void add(const CorpusSource& source) {
    const std::vector<uint32_t> tags = number_tags(source);
    for (const TagDictionaryEntry& entry : source.tag_dictionary) {
      std::vector<uint32_t>& allowed = data_.types[number(entry.word)].allowed;
      for (const uint32_t tag : entry.tags) {
        const auto place = std::ranges::lower_bound(allowed, tags[tag]);
        if (place == allowed.end() || *place != tags[tag]) allowed.insert(place, tags[tag]);
      }
      data_.has_dictionary = true;
    }
    for (const Sentence& sentence : source.sentences) {
      NumberedSentence numbered{.source = &sentence, .auxiliary = source.auxiliary};
      if (!source.has_words()) {
        for (const auto word : split_at_blanks(sentence.text))
          numbered.words.push_back(number(word));
        data_.unlabelled.push_back(std::move(numbered));
        continue;
      }
      for (size_t i = 0; i < sentence.words.size(); ++i) {
        numbered.words.push_back(number(sentence.word(i)));
        numbered.tags.push_back(tags[sentence.words[i].tag]);
      }
      (source.auxiliary ? data_.foreign : data_.tagged).push_back(std::move(numbered));
    }
  }

 private:
  std::vector<uint32_t> number_tags(const CorpusSource& source) {
    std::vector<uint32_t> numbers;
    for (const std::string& tag : source.tags) {
      numbers.push_back(tags_.emplace(tag, tags_.size()).first->second);
      if (numbers.back() >= data_.tags.size() && !(source.auxiliary && source.has_words())) {
        fail(HMM_ERROR_DATA, source.name, " has the tag ", quote(tag),
             ", which the model to continue from lacks");
      }
    }
    return numbers;
  }

  uint32_t number(std::string_view word) {
    const Spelling spelling = spelling_of(data_.letters, word);
    const auto [entry, is_new] = types_.emplace(spelling.form.key(), data_.types.size());
    if (is_new) data_.types.push_back({spelling, {}});
    return entry->second;
  }

  TaggerData& data_;
  std::map<std::string, uint32_t> tags_;
  std::unordered_map<uint64_t, uint32_t> types_;
};

// Where entries fold to one word, the most frequent gives the tag.
void read_hints(const Corpus& corpus, TaggerData& data) {
  std::map<std::string, uint32_t> hints;
  std::unordered_map<uint64_t, double> frequencies;
  data.hint_count = static_cast<uint32_t>(data.tags.size()) + 1;
  for (const TextFile& file : corpus.word_lists) {
    for (const WordListEntry& entry : read_word_list(file)) {
      const auto [hint, is_new] = hints.emplace(entry.tag, data.hint_count);
      if (is_new) {
        check_limit(hints.size(), HintTable::kMaxHint - kMaxTags, "distinct tags in word lists");
        ++data.hint_count;
      }
      const uint64_t key = form_of(data.letters, std::string_view(entry.word)).letters;
      double& most = frequencies.emplace(key, -1).first->second;
      if (entry.frequency <= most) continue;
      most = entry.frequency;
      data.listed_hints[key] = hint->second;
    }
  }
}

}  // namespace

void require_tags(const CorpusSource& source) {
  if (source.format == CorpusFormat::kSpaced && !source.sentences.empty()) {
    fail(HMM_ERROR_DATA, source.name, " has no tags: it is neither word/tag text nor CoNLL-U");
  }
  for (const Sentence& sentence : source.sentences) {
    for (size_t i = 0; i < sentence.words.size(); ++i) {
      if (sentence.words[i].tag != CorpusWord::kUntagged) continue;
      fail(HMM_ERROR_DATA, source.name, ", line ", sentence.line, ": the sentence's word ",
           quote(sentence.word(i)), " has no tag; are the tags in the other column, UPOS or XPOS?");
    }
  }
}

TaggerData number_corpus(const Corpus& corpus, const TaggerModel* base) {
  for (const CorpusSource& source : corpus.sources) require_tags(source);
  TaggerData data;
  data.tags = base != nullptr ? base->tags() : own_tags(corpus);
  data.letters = base != nullptr ? base->tables().letters
                                 : LetterTable(read_character_maps(corpus.character_maps));
  Numberer numberer(data);
  for (const CorpusSource& source : corpus.sources) numberer.add(source);
  check_limit(uint64_t{data.types.size()} * data.tags.size(), size_t{HMM_MAX_PARAMETERS},
              "pairs of a word and a tag");
  read_hints(corpus, data);
  return data;
}

std::vector<uint32_t> common_words(const TaggerData& data, uint32_t least_count) {
  constexpr size_t kMostWords = 20000;
  std::vector<size_t> counts(data.types.size());
  for (const NumberedSentence& sentence : data.tagged) {
    for (const uint32_t type : sentence.words) ++counts[type];
  }
  std::vector<uint32_t> common;
  for (uint32_t type = 0; type < counts.size(); ++type) {
    if (counts[type] >= least_count) common.push_back(type);
  }
  std::ranges::stable_sort(common, std::greater(), [&](uint32_t type) { return counts[type]; });
  common.resize(std::min(common.size(), kMostWords));
  return common;
}

std::vector<WordToTag> words_to_tag(const Sentence& sentence) {
  std::vector<WordToTag> words;
  words.reserve(sentence.words.size());
  for (const CorpusWord& word : sentence.words) words.push_back({word.begin, word.end});
  return words;
}

std::vector<int32_t> tag_sentence(const TaggerModel& model, const Sentence& sentence,
                                  TagDecoder& decoder, float* confidences) {
  const std::vector<WordToTag> words = words_to_tag(sentence);
  std::vector<int32_t> tags(words.size());
  decoder.tag(model, sentence.text.data(), words, tags.data(), confidences);
  return tags;
}

TagRow quantise(std::span<const float> values, float offset, float scale, size_t stride) {
  TagRow row(stride);
  std::ranges::transform(values, row.begin(), [&](float value) {
    return static_cast<int8_t>(std::lround(std::clamp((value - offset) * scale, -128.F, 127.F)));
  });
  return row;
}

TagRow quantise_word(std::span<const float> values, float scale, size_t stride) {
  return quantise(values, std::ranges::max(values) - INT8_MAX / scale, scale, stride);
}

int16_t quantise_step(double value) {
  return static_cast<int16_t>(std::lround(std::clamp<double>(value, -kMaxTagScore, kMaxTagScore)));
}

}  // namespace hmm
