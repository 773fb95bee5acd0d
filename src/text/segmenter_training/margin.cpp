#include "text/segmenter_training/margin.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <vector>

namespace hmm {
namespace {

using Unigrams = std::map<Symbol, const SegmenterWeights::Unigram*>;

void add(ScoreRow& total, const ScoreRow& row) {
  std::ranges::transform(total, row, total.begin(), std::plus());
}

template <class Entry, class Key>
const Entry* find_entry(const std::vector<Entry>& entries, const Key& symbols) {
  const auto found = std::ranges::lower_bound(entries, symbols, {}, &Entry::symbols);
  return found != entries.end() && found->symbols == symbols ? &*found : nullptr;
}

// The formula of SegmenterWeights, with a spare row for the edge at either end.
std::vector<ScoreRow> score_rows(const SegmenterWeights& weights, const Unigrams& unigrams,
                                 const std::u32string& symbols) {
  const std::u32string padded = kEdgeSymbol + symbols + kEdgeSymbol;
  std::vector<ScoreRow> rows(padded.size());
  for (size_t i = 0; i + 1 < padded.size(); ++i) {
    add(rows[i], unigrams.at(padded[i])->own);
    add(rows[i], unigrams.at(padded[i + 1])->previous);
    add(rows[i + 1], unigrams.at(padded[i])->next);
    if (const auto* bigram = find_entry(weights.bigrams, std::array{padded[i], padded[i + 1]})) {
      add(rows[i], bigram->first);
      add(rows[i + 1], bigram->second);
    }
    for (size_t last = i + 1; last < std::min(padded.size(), i + kMaxLexiconWordLength); ++last) {
      const auto* word = find_entry(weights.words, padded.substr(i, last + 1 - i));
      if (word == nullptr) continue;
      const auto& word_class = weights.word_classes[word->word_class];
      add(rows[i], word_class.first);
      for (size_t inner = i + 1; inner < last; ++inner) add(rows[inner], word_class.inner);
      add(rows[last], word_class.last);
    }
  }
  return rows;
}

void add_flips(const SegmenterWeights& weights, const LabelledPiece& piece,
               const std::vector<ScoreRow>& rows, std::vector<int32_t>& changes) {
  const std::vector<Bmes>& labels = piece.labels;
  for (size_t i = 0; i + 1 < labels.size(); ++i) {
    if (piece.alone[i] || piece.alone[i + 1]) continue;
    const auto score = [&](bool cut) {
      const Bmes left = place_in_word(starts_word(labels[i]), cut);
      const Bmes right = place_in_word(cut, ends_word(labels[i + 1]));
      return (i == 0 ? weights.start : weights.transitions[labels[i - 1]])[left] +
             rows[i + 1][left] + weights.transitions[left][right] + rows[i + 2][right] +
             (i + 2 < labels.size() ? weights.transitions[right][labels[i + 2]] : 0);
    };
    changes.push_back(std::abs(score(true) - score(false)));
  }
}

}  // namespace

int32_t measure_margin(const SegmenterWeights& weights, std::span<const LabelledPiece> pieces) {
  constexpr size_t kSamplePieces = 1000;
  Unigrams unigrams;
  for (const auto& unigram : weights.unigrams) unigrams[unigram.symbol] = &unigram;
  std::vector<int32_t> changes;
  for (size_t i = 0; i < pieces.size(); i += 1 + pieces.size() / kSamplePieces) {
    if (pieces[i].auxiliary) continue;
    add_flips(weights, pieces[i], score_rows(weights, unigrams, pieces[i].symbols), changes);
  }
  if (changes.empty()) return 1;
  std::ranges::sort(changes);
  return std::max(changes[changes.size() / 2], 1);
}

}  // namespace hmm
