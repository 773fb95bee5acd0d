// From a segmenter's tables back to weights, for training to continue from.
#include <algorithm>
#include <vector>

#include "text/segmenter/cut_gains.h"
#include "text/segmenter/model.h"

namespace hmm {
namespace {

// The row of a step, where the cut before it is credited to the step before.
ScoreRow later_row(ScorePair own, ScorePair next) {
  return CutGains{0, cut_score(next), alone_score(own)}.row();
}

ScoreRow first_row(ScorePair own, ScorePair next) {
  return CutGains{cut_score(own), cut_score(next), alone_score(own)}.row();
}

Symbol symbol_with_id(const SegmenterModel& model, size_t id) {
  return model.symbols[id] & ~SegmenterModel::kAloneFlag;
}

void expand_symbols(const SegmenterModel& model, SegmenterWeights& weights) {
  const TransitionGains gains(model);
  for (size_t id = 0; id < model.symbols.size(); ++id) {
    SymbolScores scores = model.symbol_scores[id];
    const SymbolScores fixed = gains.fixed_scores(model.symbols[id]);
    for (size_t i = 0; i < scores.size(); ++i) scores[i] -= fixed[i];
    weights.unigrams.push_back({symbol_with_id(model, id), first_row(scores[0], scores[1]),
                                later_row(scores[1], scores[2]), later_row(scores[2], scores[3])});
  }
}

void expand_classes(const SegmenterModel& model, SegmenterWeights& weights) {
  for (size_t i = 1; i < model.word_scores.size(); ++i) {
    const WordScores& word = model.word_scores[i];
    const CutGains last{int64_t{cut_score(word.last)} - cut_score(word.middle),
                        cut_score(word.after), alone_score(word.last)};
    weights.word_classes.push_back(
        {first_row(word.first, word.second), later_row(word.second, word.middle), last.row()});
  }
}

// Adds the bigrams to `weights`, and returns the words.
std::vector<TrieWord> expand_pairs(const SegmenterModel& model, SegmenterWeights& weights) {
  constexpr ScorePair kBiases = score_pair(PairSlot::kBias, PairSlot::kBias);
  std::vector<uint32_t> row_by_base(model.pairs.size());
  for (uint32_t row = 0; row < model.pair_bases.size(); ++row) {
    row_by_base[model.pair_bases[row]] = row;
  }
  std::vector<TrieWord> words;
  TrieReader reader(model.nodes);
  const uint16_t* word_class = model.pair_classes.data();
  for (size_t index = 0; index < model.pairs.size(); ++index) {
    const PairSlot& slot = model.pairs[index];
    const uint16_t second = slot.second_id;
    if (second >= model.symbols.size() || second > index) continue;
    const uint32_t mask = model.pair_index().row_mask;
    const uint32_t first = (row_by_base[index - second] - pair_row(0, second, mask)) & mask;
    if (first >= model.symbols.size()) continue;
    const std::u16string ids{static_cast<char16_t>(first), static_cast<char16_t>(second)};
    reader.collect(slot.link, ids, kMaxLexiconWordLength, words);

    std::array scores{slot.first() - kBiases, slot.second() - kBiases,
                      slot.after() - score_pair(PairSlot::kBias, 0)};
    if (slot.link.is_word() != 0) {
      words.push_back({ids, static_cast<uint16_t>(*word_class++ + 1)});
      const auto of_class = short_word_scores(model.word_scores[words.back().value]);
      for (size_t i = 0; i < scores.size(); ++i) scores[i] -= of_class[i];
    }
    if (scores != std::array<ScorePair, 3>{} || slot.link.bits == 0) {
      weights.bigrams.push_back({{symbol_with_id(model, first), symbol_with_id(model, second)},
                                 first_row(scores[0], scores[1]),
                                 later_row(scores[1], scores[2])});
    }
  }
  return words;
}

}  // namespace

SegmenterWeights expand_segmenter(const SegmenterModel& model) {
  SegmenterWeights weights;
  weights.character_map = model.chars.simplified();
  weights.margin = model.margin;
  for (size_t from = 0; from < kBmesCount; ++from) {
    std::ranges::copy(model.transitions[from], weights.transitions[from].begin());
  }
  std::ranges::copy(model.start, weights.start.begin());
  expand_symbols(model, weights);
  expand_classes(model, weights);
  for (const TrieWord& key : expand_pairs(model, weights)) {
    SegmenterWeights::Word& word = weights.words.emplace_back();
    word.word_class = static_cast<uint16_t>(key.value - 1);
    for (const char16_t id : key.ids) word.symbols += symbol_with_id(model, id);
  }
  std::ranges::sort(weights.bigrams, {}, &SegmenterWeights::Bigram::symbols);
  std::ranges::sort(weights.words, {}, &SegmenterWeights::Word::symbols);
  return weights;
}

}  // namespace hmm
