#include "text/tagger_training/features.h"

#include <algorithm>
#include <functional>

namespace hmm {
namespace {

enum Template : uint16_t {
  kUnknown = 0x200,
  kListed,
  kHintShared,
  kAnywhere,
  kListedLetter,
  kSeenWith,
  kBestTwo,
  kClass,
  kUsualTag,
  kCasing,
  kClasses,
};

constexpr uint32_t kLeastCountForContext = 4;

constexpr uint32_t kWordsWithPairSymbols = 128;

uint32_t count_bucket(uint32_t count) {
  return uint32_t{count >= 2} + uint32_t{count >= 4} + uint32_t{count >= 10};
}

uint32_t share_bucket(uint64_t count, uint64_t total) {
  return uint32_t{count * 10 > total} + uint32_t{count * 2 > total} + uint32_t{count == total};
}

}  // namespace

WordProfiler::WordProfiler(const TaggerData& data,
                           std::span<const NumberedSentence* const> sentences,
                           std::span<const uint32_t> folds)
    : data_(data), ranks_(data.types.size(), UINT32_MAX) {
  uint32_t rank = 0;
  for (const uint32_t type : common_words(data, kLeastCountForContext)) ranks_[type] = rank++;
  for (size_t i = 0; i < sentences.size(); ++i) {
    const NumberedSentence& sentence = *sentences[i];
    for (size_t t = 0; t < sentence.words.size(); ++t) {
      const Spelling& word = data.types[sentence.words[t]].spelling;
      ++seen_[word.form.key()][{sentence.tags[t], folds[i]}];
      if (may_have_case(word)) ++seen_[word.form.letters][{sentence.tags[t], folds[i]}];
    }
  }
}

std::vector<WordProfiler::TagCount> WordProfiler::tally(uint64_t key, uint32_t left_out) const {
  std::vector<TagCount> counts;
  const auto found = seen_.find(key);
  if (found == seen_.end()) return counts;
  for (const auto& [where, count] : found->second) {
    if (where.second == left_out) continue;
    if (counts.empty() || counts.back().tag != where.first) counts.push_back({where.first, 0});
    counts.back().count += count;
  }
  std::ranges::stable_sort(counts, std::greater(), &TagCount::count);
  return counts;
}

uint32_t WordProfiler::hint(const Spelling& word, uint32_t left_out) const {
  const std::vector<TagCount> caseless = tally(word.form.letters, left_out);
  return caseless.empty() ? data_.listed_hint(word.form.letters) : caseless[0].tag + 1;
}

HintTable WordProfiler::hint_table() const {
  std::map<uint64_t, uint32_t> hints = data_.listed_hints;
  for (const WordType& type : data_.types) {
    const Spelling& word = type.spelling;
    if (seen_.contains(word.form.letters)) {
      hints[word.form.letters] = hint(word, kNoFold);
    } else if (seen_.contains(word.form.key())) {
      hints.erase(word.form.letters);  // It has one form, which is known.
    }
  }
  return HintTable(hints);
}

void WordProfiler::add_clue(const Clue& clue, uint32_t hint, bool is_known,
                            Features& features) const {
  if (clue.kind == ClueKind::kHint) {
    features.push_back(key_of(clue.key, is_known));
    features.push_back(key_of(kHintShared, hint));
    features.push_back(key_of(kUnknown, is_known));
    return;
  }
  features.push_back(clue.key);
  if (clue.kind == ClueKind::kLength) features.push_back(key_of(kClasses, clue.letter));
  if (clue.length != 1 ||
      (data_.letters[clue.letter].letter_class & (kOtherHan | kHanNumeral)) == 0) {
    return;
  }
  // A Han character carries its meaning wherever it stands, and is often a word by itself.
  features.push_back(key_of(kAnywhere, clue.letter));
  features.push_back(key_of(kListedLetter, clue.kind, data_.listed_hint(key_of(clue.letter))));
}

WordProfile WordProfiler::profile(uint32_t type, uint32_t left_out) const {
  const Spelling& word = data_.types[type].spelling;
  const std::vector<TagCount> tags = tally(word.form.key(), left_out);
  const uint32_t word_hint = hint(word, left_out);
  WordProfile profile{.is_known = !tags.empty()};
  for_each_clue(word, word_hint, [&](const Clue& clue) {
    add_clue(clue, word_hint, profile.is_known, profile.own);
  });
  const uint64_t casing = key_of(kCasing, word.form.casing);
  if (!profile.is_known) {
    profile.context = unknown_context(word, word_hint);
    profile.neighbour = {
        profile.context, profile.context, {profile.context, casing, key_of(kUsualTag, word_hint)}};
    return profile;
  }

  uint32_t total = 0;
  for (const TagCount& seen : tags) total += seen.count;
  for (const TagCount& seen : tags) {
    profile.own.push_back(
        key_of(kSeenWith, seen.tag, count_bucket(total), share_bucket(seen.count, total)));
  }
  const bool has_second = tags.size() > 1 && tags[1].count >= total / 20.0;
  const uint64_t best_two = key_of(kBestTwo, tags[0].tag, tags[has_second ? 1 : 0].tag);
  profile.own.insert(profile.own.end(), {word.form.key(), word.form.letters, best_two,
                                         usual_tag_feature(tags[0].tag)});

  profile.context = key_of(kClass, best_two, word.form.casing);
  Neighbour& neighbour = profile.neighbour;
  neighbour = {profile.context,
               profile.context,
               {profile.context, casing, key_of(kUsualTag, tags[0].tag + 1)}};
  if (ranks_[type] == UINT32_MAX || total < kLeastCountForContext) return profile;
  profile.context = key_of(word.form.key());
  const uint64_t listed = key_of(kListed, data_.listed_hint(word.form.letters), word.classes);
  neighbour.features.insert(neighbour.features.end(), {profile.context, word.form.letters, listed});
  if (ranks_[type] < kWordsWithPairSymbols) neighbour.pair_symbol = profile.context;
  return profile;
}

std::vector<uint32_t> assign_folds(std::span<const NumberedSentence> sentences) {
  std::array<uint64_t, 2> totals = {};
  for (const NumberedSentence& sentence : sentences) ++totals[sentence.auxiliary ? 1 : 0];
  std::array<uint64_t, 2> done = {};
  std::unordered_map<std::string_view, uint32_t> first_folds;
  std::vector<uint32_t> folds;
  for (const NumberedSentence& sentence : sentences) {
    const size_t group = sentence.auxiliary ? 1 : 0;
    const auto fold = static_cast<uint32_t>(done[group]++ * WordProfiler::kFolds / totals[group]);
    folds.push_back(first_folds.emplace(sentence.source->text, fold).first->second);
  }
  return folds;
}

}  // namespace hmm
