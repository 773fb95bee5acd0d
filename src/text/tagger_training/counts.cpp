#include "text/tagger_training/counts.h"

#include <algorithm>
#include <cmath>

#include "text/tagger_training/tag_shares.h"

namespace hmm {
namespace {

using namespace shares;

// How many observations the estimate that is backed off to is worth.
constexpr float kSpellingPrior = 0.25F;
constexpr float kStepPriorPerTag = 4;  // for each distinct tag that followed (Witten-Bell)

// A known word's counts are smoothed with what its spelling suggests.
WordTable estimate_words(const TaggerData& data, const TagCounts& counts,
                         const TaggerModel& guesser) {
  std::map<uint64_t, KnownWord> words;
  TagRow guess(guesser.stride());
  Shares spelled(counts.tags);
  for (size_t type = 0; type < data.types.size(); ++type) {
    const auto seen = counts.of(type);
    if (sum(seen) == 0) continue;
    const WordType& word = data.types[type];
    guesser.guess(word.spelling, guess.data());
    for (size_t tag = 0; tag < counts.tags; ++tag) {
      const bool possible =
          word.allowed.empty() || seen[tag] > 0 || std::ranges::binary_search(word.allowed, tag);
      spelled[tag] = possible ? std::exp(static_cast<float>(guess[tag]) / kUnitsPerNat) : 0;
    }
    Shares row(seen.begin(), seen.end());
    add_to(row, spelled, kSpellingPrior / sum(spelled));
    for (float& share : row) share = std::log(share);
    const uint64_t key = word.spelling.form.key();
    words[key] = {quantise_word(row, kUnitsPerNat, guesser.stride()),
                  static_cast<uint16_t>(guesser.tables().contexts.find(key))};
  }
  return {words, guesser.stride()};
}

Shares back_off(std::span<const float> counts, const Shares& shorter) {
  const auto distinct = std::ranges::count_if(counts, [](float count) { return count > 0; });
  return smooth(counts, shorter,
                kStepPriorPerTag * static_cast<float>(std::max<ptrdiff_t>(distinct, 1)));
}

// The first rows follow one tag, and serve the histories that were never seen.
void estimate_steps(const TagCounts& counts, TaggerTables& tables) {
  const size_t width = counts.tags + 1;
  Shares unigrams(width);
  std::vector<Shares> bigrams(width, Shares(width));
  for (const auto& [history, next] : counts.steps) {
    add_to(unigrams, next);
    add_to(bigrams[history.second], next);
  }
  unigrams = smooth_evenly(unigrams);

  AlignedVector<int16_t> rows;
  const auto add_row = [&](const Shares& shares) {
    for (size_t tag = 0; tag < width; ++tag) {
      rows.push_back(quantise_step(kUnitsPerNat * std::log(shares[tag] / unigrams[tag])));
    }
  };
  for (Shares& next : bigrams) add_row(next = back_off(next, unigrams));
  AlignedVector<uint32_t> histories(width * width);
  for (size_t i = 0; i < histories.size(); ++i) histories[i] = static_cast<uint32_t>(i % width);
  for (const auto& [history, next] : counts.steps) {
    histories[history.first * width + history.second] = static_cast<uint32_t>(rows.size() / width);
    add_row(back_off(next, bigrams[history.second]));
  }
  tables.steps = Table<int16_t>(std::move(rows));
  tables.histories = Table<uint32_t>(std::move(histories));
}

}  // namespace

void TagCounts::add_steps(std::span<const uint32_t> path, float weight) {
  const auto edge = static_cast<uint32_t>(tags);
  std::pair history(edge, edge);
  for (size_t t = 0; t <= path.size(); ++t) {
    const uint32_t next = t < path.size() ? path[t] : edge;
    steps.try_emplace(history, tags + 1).first->second[next] += weight;
    history = {history.second, next};
  }
}

TagCounts count_tags(const TaggerData& data) {
  TagCounts counts(data);
  for (const NumberedSentence& sentence : data.tagged) {
    counts.add_steps(sentence.tags, 1);
    for (size_t t = 0; t < sentence.words.size(); ++t)
      ++counts.of(sentence.words[t])[sentence.tags[t]];
  }
  for (size_t type = 0; type < data.types.size(); ++type) {
    const std::vector<uint32_t>& allowed = data.types[type].allowed;
    for (const uint32_t tag : allowed) {
      counts.of(type)[tag] += kDictionaryCount / static_cast<float>(allowed.size());
    }
  }
  return counts;
}

TaggerModel estimate_tagger(const TaggerData& data, const TagCounts& counts) {
  const size_t stride = tag_stride(counts.tags);
  TaggerTables tables{.method = HMM_TRAIN_COUNTS,
                      .tags = data.tags,
                      .units_per_nat = kUnitsPerNat,
                      .letters = data.letters,
                      .words = WordTable({}, stride),
                      .contexts = estimate_neighbours(data)};
  tables.pairs = PairTable::empty(tables.contexts.size(), 2 * stride);
  estimate_spelling(data, counts, tables);
  estimate_steps(counts, tables);
  tables.words = estimate_words(data, counts, TaggerModel(tables));
  return TaggerModel(std::move(tables));
}

}  // namespace hmm
