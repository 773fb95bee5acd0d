// The counts method's model of unknown words.
#include <algorithm>
#include <cmath>

#include "text/tagger_training/counts.h"
#include "text/tagger_training/tag_shares.h"

namespace hmm {
namespace {

using namespace shares;

// Words seen no more often than this are taken to be like unknown ones.
constexpr float kRareCount = 10;
// How many words the estimate of a clue's parent is worth.
constexpr float kAffixPrior = 2;

// The clues are not independent, so each counts for less than naive Bayes would have it.
float clue_weight(ClueKind kind, const Spelling& word) {
  if (kind == ClueKind::kSuffix) return 0.9F;
  if (kind == ClueKind::kPrefix) return word.has_han() ? 0.8F : 0.45F;
  return kind == ClueKind::kHint ? 0.7F : 0.3F;
}

// P(tag | unknown word) is P(tag | rare word) times a factor P(tag | clue) / P(tag | its parent)
// for each clue. An affix's parent is the next shorter one, so a word's suffixes multiply to the
// smoothed estimate for the longest that was seen, as in Brants's TnT (2000).
class SpellingEstimator {
 public:
  SpellingEstimator(const TaggerData& data, const TagCounts& counts)
      : data_(data), rare_(counts.tags) {
    for (size_t type = 0; type < data.types.size(); ++type) {
      const Spelling& word = data.types[type].spelling;
      if (may_have_case(word)) add_to(caseless_[word.form.letters], counts.of(type));
    }
    for (size_t type = 0; type < data.types.size(); ++type) {
      add_word(data.types[type].spelling, counts.of(type));
    }
    for_each_hint_clue(data,
                       [&](const Clue& clue, uint32_t /*hint*/) { add_clue(clue, {}, nullptr); });
  }

  [[nodiscard]] HintTable hints() const {
    std::map<uint64_t, uint32_t> hints = data_.listed_hints;
    for (const auto& [letters, counts] : caseless_) {
      if (sum(counts) > 0) hints[letters] = hint_of(counts);
    }
    return HintTable(hints);
  }

  [[nodiscard]] KeyedRows clues() const {
    const Shares prior = smooth_evenly(rare_);
    const size_t stride = tag_stride(prior.size());
    std::map<uint64_t, TagRow> rows;
    for (const auto& [key, clue] : clues_) {
      if (clue.parent != nullptr && sum(clue.counts) < 2) continue;
      const Shares parent = estimate(clue.parent, prior);
      Shares row = estimate(&clue, prior);
      for (size_t tag = 0; tag < row.size(); ++tag) {
        row[tag] = clue.weight * std::log(row[tag] / parent[tag]);
        // Every word has one hint, so its row can carry the prior.
        if (clue.kind == ClueKind::kHint) row[tag] += std::log(prior[tag]);
      }
      rows[key] = quantise_word(row, kUnitsPerNat, stride);
    }
    return {rows, stride};
  }

 private:
  struct ClueCounts {
    ClueKind kind;
    float weight;
    const ClueCounts* parent;
    Shares counts;
  };

  static uint32_t hint_of(const Shares& counts) {
    return static_cast<uint32_t>(std::ranges::max_element(counts) - counts.begin()) + 1;
  }

  static Shares estimate(const ClueCounts* clue, const Shares& prior) {
    return clue == nullptr ? prior
                           : smooth(clue->counts, estimate(clue->parent, prior), kAffixPrior);
  }

  ClueCounts& add_clue(const Clue& clue, const Spelling& word, const ClueCounts* parent) {
    return clues_
        .try_emplace(clue.key, ClueCounts{clue.kind, clue_weight(clue.kind, word), parent,
                                          Shares(rare_.size())})
        .first->second;
  }

  // The hint that the word would get if it were unknown.
  [[nodiscard]] uint32_t hint_without(const Spelling& word, std::span<const float> counts) const {
    if (may_have_case(word)) {
      Shares others = caseless_.at(word.form.letters);
      add_to(others, counts, -1);
      if (sum(others) > kDictionaryCount / 2) return hint_of(others);
    }
    return data_.listed_hint(word.form.letters);
  }

  // Each rare word counts once, however often it was seen.
  void add_word(const Spelling& word, std::span<const float> counts) {
    const float total = sum(counts);
    if (total == 0 || total > kRareCount) return;
    add_to(rare_, counts, 1 / total);
    ClueCounts* latest = nullptr;
    for_each_clue(word, hint_without(word, counts), [&](const Clue& clue) {
      latest = &add_clue(clue, word, clue.length > 1 ? latest : nullptr);
      add_to(latest->counts, counts, 1 / total);
    });
  }

  const TaggerData& data_;
  Shares rare_;
  std::map<uint64_t, Shares> caseless_;
  std::map<uint64_t, ClueCounts> clues_;
};

}  // namespace

void estimate_spelling(const TaggerData& data, const TagCounts& counts, TaggerTables& tables) {
  const SpellingEstimator estimator(data, counts);
  tables.hints = estimator.hints();
  tables.clues = estimator.clues();
}

}  // namespace hmm
