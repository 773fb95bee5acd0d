// Neither loop branches on what the tables hold, so their cache misses overlap.
#include "text/scorer.h"

#include "text/symbols.h"

namespace hmm {
namespace {

// For a model whose pairs and words have no weight.
void score_symbols(const SegmenterModel& model, const Step* steps, size_t count,
                   ScorePair* scores) {
  const SymbolScores* const symbols = model.symbol_scores.data();
  const PairSlot no_pair;
  const ScorePair biases = no_pair.first() + no_pair.second() + no_pair.after();
  ScorePair previous_sum = 0;
  ScorePair own_sum = symbols[kEdgeId][2];
  ScorePair next_sum = symbols[kEdgeId][3];
  for (size_t i = 0; i <= count; ++i) {
    const SymbolScores& symbol = symbols[steps[i].info.id()];
    *(scores + i - 1) = previous_sum + symbol[0] + biases;
    previous_sum = own_sum + symbol[1];
    own_sum = next_sum + symbol[2];
    next_sum = symbol[3];
  }
  scores[count] = 0;
}

// Adds each symbol's scores and those of the pair that it ends; a step's sum is complete once the
// next symbol is in. Starts a walk at each pair that may begin a longer word.
template <bool kWantLengths>
TrieWalk* score_pairs(const SegmenterModel& model, const Step* steps, size_t count,
                      ScorePair* scores, WordLengths* lengths, TrieWalk* walks) {
  const SymbolScores* const symbols = model.symbol_scores.data();
  const uint32_t* const bases = model.pair_bases.data();
  const PairSlot* const pairs = model.pairs.data();
  ScorePair previous_sum = 0;
  ScorePair own_sum = symbols[kEdgeId][2] + PairSlot{}.after();
  ScorePair next_sum = symbols[kEdgeId][3];
  const uint32_t row_mask = model.row_mask();
  uint32_t previous_id = kEdgeId;
  uint32_t id = steps[0].info.id();
  for (size_t i = 0; i <= count; ++i) {
    const uint32_t slot = bases[pair_row(previous_id, id, row_mask)] + id;
    const PairSlot& pair = pairs[slot & (0 - uint32_t{pairs[slot].second_id == id})];
    const SymbolScores& symbol = symbols[id];
    *(scores + i - 1) = previous_sum + symbol[0] + pair.first();
    previous_sum = own_sum + symbol[1] + pair.second();
    own_sum = next_sum + symbol[2] + pair.after();
    next_sum = symbol[3];
    if constexpr (kWantLengths) *(lengths + i - 1) = pair.link.is_word() << 1;

    previous_id = id;
    id = steps[i + 1].info.id();
    const TrieLink link = pair.link;
    *walks = {link, static_cast<uint16_t>(i - 1), static_cast<uint16_t>(i + 1)};
    walks += link.may_lead_to(id);
  }
  return walks;
}

// Takes each walk one symbol further, and queues it again if it may go on.
template <bool kWantLengths>
size_t score_long_words(const SegmenterModel& model, const Step* steps, ScorePair* scores,
                        WordLengths* lengths, TrieWalk* const first, TrieWalk* end) {
  const TrieNode* const nodes = model.nodes.data();
  const WordScores* const classes = model.word_scores.data();
  for (const TrieWalk* walk = first; walk != end; ++walk) {
    const size_t start = walk->start;
    const size_t last = walk->next;
    const uint32_t id = steps[last].info.id();
    const uint32_t slot = walk->link.base() + id;
    const TrieNode node = nodes[slot & (0 - uint32_t{nodes[slot].id == id})];

    const WordScores& word = classes[node.value];
    scores[start] += word.first;
    scores[start + 1] += word.second;
    scores[start + 2] += word.middle;
    for (size_t i = start + 3; i < last; ++i) scores[i] += word.middle;
    scores[last] += word.last - (word.middle & (0 - ScorePair{last == start + 2}));
    scores[last + 1] += word.after;
    if constexpr (kWantLengths) lengths[start] |= node.link.is_word() << (last - start);

    *end = {node.link, static_cast<uint16_t>(start), static_cast<uint16_t>(last + 1)};
    end += node.link.may_lead_to(steps[last + 1].info.id()) &
           uint32_t{last + 1 - start < kMaxLexiconWordLength};
  }
  return static_cast<size_t>(end - first);
}

template <bool kWantLengths>
size_t score(const SegmenterModel& model, const Step* steps, size_t count, ScorePair* scores,
             WordLengths* lengths, TrieWalk* walks) {
  TrieWalk* const end = score_pairs<kWantLengths>(model, steps, count, scores, lengths, walks);
  scores[count] = scores[count + 1] = 0;
  return score_long_words<kWantLengths>(model, steps, scores, lengths, walks, end);
}

}  // namespace

size_t score_steps(const SegmenterModel& model, const Step* steps, size_t count, ScorePair* scores,
                   WordLengths* lengths, TrieWalk* walks) {
  if (lengths != nullptr) return score<true>(model, steps, count, scores, lengths, walks);
  if (model.has_context) return score<false>(model, steps, count, scores, lengths, walks);
  score_symbols(model, steps, count, scores);
  return 0;
}

}  // namespace hmm
