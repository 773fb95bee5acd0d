// BMES rows as gains from cuts, which is the form that the Viterbi kernel takes.
#pragma once

#include <array>
#include <cstdint>

#include "text/segmenter/model.h"

namespace hmm {

// A row, less its M entry, is before * [cut before] + after * [cut after] + alone * [both].
struct CutGains {
  int64_t before = 0;
  int64_t after = 0;
  int64_t alone = 0;

  template <class Row>
  static CutGains of(const Row& row) {
    const int64_t middle = row[kMiddle];
    return {row[kBegin] - middle, row[kEnd] - middle,
            middle + row[kSingle] - row[kBegin] - row[kEnd]};
  }

  [[nodiscard]] ScoreRow row() const {
    using Weight = ScoreRow::value_type;
    return {static_cast<Weight>(before), 0, static_cast<Weight>(after),
            static_cast<Weight>(before + after + alone)};
  }
};

// A transition spans three gaps x, y and z, each cut or not. As a polynomial in those, its weight
// has two terms in both x and z, which stay in the chain; the others are shared out to the steps.
struct TransitionGains {
  explicit TransitionGains(const SegmenterModel& model) {
    const auto weight = [&](Bmes from, Bmes to) { return int64_t{model.transitions[from][to]}; };
    const int64_t none = weight(kMiddle, kMiddle);
    const int64_t x = weight(kBegin, kMiddle) - none;
    const int64_t y = weight(kEnd, kBegin) - none;
    const int64_t z = weight(kMiddle, kEnd) - none;
    const int64_t xy = weight(kSingle, kBegin) - none - x - y;
    const int64_t yz = weight(kEnd, kSingle) - none - y - z;
    chain.begin_to_end = static_cast<int32_t>(weight(kBegin, kEnd) - none - x - z);
    chain.single_to_single =
        static_cast<int32_t>(weight(kSingle, kSingle) - none - x - y - z - xy - yz);
    each_step = score_pair(x + y + z, xy + yz);

    // An edge is a word alone to the kernel, but starts a new chain to the weights.
    const int64_t start_alone = int64_t{model.start[kSingle]} - model.start[kBegin];
    after_edge = score_pair(0, start_alone - weight(kSingle, kSingle) + weight(kSingle, kBegin));
    before_edge = score_pair(0, weight(kEnd, kSingle) - weight(kSingle, kSingle));
  }

  // The part of a symbol's scores that does not come from its unigram.
  [[nodiscard]] SymbolScores fixed_scores(uint32_t flagged_symbol) const {
    constexpr ScorePair kPairBiases =
        score_pair(int64_t{3} * PairSlot::kBias, int64_t{2} * PairSlot::kBias);
    const bool is_edge = (flagged_symbol & ~SegmenterModel::kAloneFlag) == kEdgeSymbol;
    const bool is_alone = (flagged_symbol & SegmenterModel::kAloneFlag) != 0;
    const ScorePair cut = score_pair(is_alone ? kCertainCut : 0, 0);
    return {is_edge ? before_edge : 0, each_step + kScoreBias - kPairBiases + cut,
            (is_edge ? after_edge : 0) + cut, 0};
  }

  BmesChain chain;
  ScorePair each_step, after_edge, before_edge;
};

// What a word of two symbols adds to its steps and the next.
inline std::array<ScorePair, 3> short_word_scores(const WordScores& word) {
  return {word.first, word.second + word.last - word.middle, word.after};
}

}  // namespace hmm
