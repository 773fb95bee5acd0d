// From a segmenter's weights to its tables.
#include <algorithm>
#include <bit>
#include <map>
#include <vector>

#include "lexicon/row_packing.h"
#include "text/segmenter/cut_gains.h"
#include "text/segmenter/model.h"
#include "text/segmenter/symbols.h"

namespace hmm {
namespace {

// The classes, then the characters, commonest first so that their scores share cache lines.
class Alphabet {
 public:
  explicit Alphabet(const SegmenterWeights& weights) : ids_(kSymbolLimit, kNoSymbol) {
    for (Symbol symbol = kEdgeSymbol; symbol < kSymbolLimit; ++symbol) add(symbol);
    for (const auto& unigram : weights.unigrams) {
      if (ids_.at(unigram.symbol) == kNoSymbol) add(unigram.symbol);
    }
  }

  [[nodiscard]] const AlignedVector<uint32_t>& flagged_symbols() const { return symbols_; }

  [[nodiscard]] uint16_t id(Symbol symbol) const {
    if (ids_.at(symbol) == kNoSymbol) {
      fail(HMM_ERROR_MODEL, "symbol ", uint32_t{symbol}, " is used but has no weights");
    }
    return ids_[symbol];
  }

  [[nodiscard]] uint16_t id_of_char(char32_t plain, CharInfo info) const {
    const uint16_t known = ids_[symbol_of(plain, info)];
    if (known != kNoSymbol) return known;
    return class_id(info.has(CharInfo::kHan) ? kOtherHanSymbol : kOtherSignSymbol);
  }

 private:
  void add(Symbol symbol) {
    check_limit(symbols_.size() + 1, kNoSymbol, "distinct characters");
    ids_[symbol] = static_cast<uint16_t>(symbols_.size());
    symbols_.push_back(symbol | (is_always_alone(symbol) ? SegmenterModel::kAloneFlag : 0));
  }

  std::vector<uint16_t> ids_;
  AlignedVector<uint32_t> symbols_;
};

// The scores that the rows of consecutive steps add to those steps and the next.
template <size_t kSteps>
std::array<ScorePair, kSteps + 1> spread(const std::array<ScoreRow, kSteps>& rows) {
  std::array<ScorePair, kSteps + 1> scores{};
  for (size_t i = 0; i < kSteps; ++i) {
    const CutGains gains = CutGains::of(rows[i]);
    scores[i] += score_pair(gains.before, gains.alone);
    scores[i + 1] += score_pair(gains.after, 0);
  }
  return scores;
}

template <size_t kSize>
void add_to(std::array<ScorePair, kSize>& sums, const std::array<ScorePair, kSize>& scores) {
  for (size_t i = 0; i < kSize; ++i) sums[i] += scores[i];
}

void compile_symbols(const SegmenterWeights& weights, const Alphabet& alphabet,
                     SegmenterModel& model) {
  for (size_t from = 0; from < kBmesCount; ++from) {
    std::ranges::copy(weights.transitions[from], model.transitions[from].begin());
  }
  std::ranges::copy(weights.start, model.start.begin());
  const TransitionGains gains(model);
  model.chain = gains.chain;

  AlignedVector<SymbolScores> scores;
  for (const uint32_t symbol : alphabet.flagged_symbols()) {
    scores.push_back(gains.fixed_scores(symbol));
  }
  for (const auto& unigram : weights.unigrams) {
    add_to(scores[alphabet.id(unigram.symbol)],
           spread<3>({unigram.previous, unigram.own, unigram.next}));
  }
  model.symbol_scores = Table<SymbolScores>(std::move(scores));
  model.symbols = Table<uint32_t>(alphabet.flagged_symbols());
}

Table<WordScores> compile_classes(const SegmenterWeights& weights) {
  check_limit(weights.word_classes.size(), UINT16_MAX, "word classes");
  AlignedVector<WordScores> scores(1);
  for (const auto& rows : weights.word_classes) {
    const auto steps = spread<4>({rows.first, rows.inner, rows.inner, rows.last});
    scores.push_back({steps[0], steps[1], steps[2], steps[3], steps[4]});
  }
  return Table<WordScores>(std::move(scores));
}

std::vector<TrieWord> sorted_words(const SegmenterWeights& weights, const Alphabet& alphabet) {
  std::vector<TrieWord> words;
  for (const auto& word : weights.words) {
    if (word.symbols.size() < 2 || word.symbols.size() > kMaxLexiconWordLength ||
        word.word_class >= weights.word_classes.size() ||
        std::ranges::max(word.symbols) >= kEdgeSymbol) {
      fail(HMM_ERROR_MODEL, "a lexicon word has a bad length, class or symbol");
    }
    TrieWord& key = words.emplace_back();
    key.value = static_cast<uint16_t>(word.word_class + 1);
    for (const Symbol symbol : word.symbols) key.ids += static_cast<char16_t>(alphabet.id(symbol));
  }
  std::ranges::stable_sort(words, {}, &TrieWord::ids);
  words.erase(std::ranges::unique(words, {}, &TrieWord::ids).begin(), words.end());
  return words;
}

struct Pair {
  std::array<ScorePair, 3> scores{};
  TrieLink link{};
  uint16_t word_class = 0;
};
using Pairs = std::map<std::pair<uint16_t, uint16_t>, Pair>;

// Builds the tries, and gives each pair that begins a word its link and its own word's scores.
void compile_words(std::span<const TrieWord> words, SegmenterModel& model, Pairs& pairs) {
  std::vector<std::span<const TrieWord>> groups;
  while (!words.empty()) {
    const std::u16string prefix = words[0].ids.substr(0, 2);
    const auto end =
        std::ranges::find_if(words, [&](auto& word) { return !word.ids.starts_with(prefix); });
    groups.emplace_back(words.begin(), end);
    words = {end, words.end()};
  }
  Tries tries = build_tries(groups, 2, model.symbols.size());
  model.nodes = Table<TrieNode>(std::move(tries.nodes));
  for (size_t i = 0; i < groups.size(); ++i) {
    const TrieWord& shortest = groups[i][0];
    Pair& pair = pairs[{shortest.ids[0], shortest.ids[1]}];
    pair.link = tries.roots[i];
    if (pair.link.is_word() == 0) continue;
    pair.word_class = static_cast<uint16_t>(shortest.value - 1);
    add_to(pair.scores, short_word_scores(model.word_scores[shortest.value]));
  }
}

PairSlot make_slot(uint16_t second_id, const Pair& pair) {
  const auto biased = [](int32_t weight) {
    return static_cast<uint16_t>(std::clamp(weight, INT16_MIN, INT16_MAX) + PairSlot::kBias);
  };
  const auto halves = [&](ScorePair scores) {
    return score_pair(biased(cut_score(scores)), biased(alone_score(scores)));
  };
  return {halves(pair.scores[0]) | halves(pair.scores[1]) << 16, biased(cut_score(pair.scores[2])),
          second_id, pair.link};
}

void pack_pairs(const Pairs& pairs, SegmenterModel& model) {
  constexpr size_t kMostPairsInMeanRow = 7;
  const size_t id_count = model.symbols.size();
  std::vector<std::vector<uint16_t>> rows(
      std::bit_ceil(std::max(id_count, pairs.size() / kMostPairsInMeanRow)));
  const auto row_of = [&](std::pair<uint16_t, uint16_t> ids) {
    return pair_row(ids.first, ids.second, static_cast<uint32_t>(rows.size() - 1));
  };
  for (const auto& [ids, pair] : pairs) rows[row_of(ids)].push_back(ids.second);
  const RowPacking packing = pack_rows(rows, id_count);

  AlignedVector<PairSlot> slots(packing.slots);
  std::vector<uint16_t> class_by_slot(packing.slots);
  for (const auto& [ids, pair] : pairs) {
    const size_t slot = packing.bases[row_of(ids)] + ids.second;
    slots[slot] = make_slot(ids.second, pair);
    class_by_slot[slot] = pair.word_class;
  }
  AlignedVector<uint16_t> classes;
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot].link.is_word() != 0) classes.push_back(class_by_slot[slot]);
  }
  model.pair_bases = Table<uint32_t>(packing.bases);
  model.pairs = Table<PairSlot>(std::move(slots));
  model.pair_classes = Table<uint16_t>(std::move(classes));
}

}  // namespace

SegmenterModel compile_segmenter(const SegmenterWeights& weights) {
  const Alphabet alphabet(weights);
  SegmenterModel model;
  model.margin = weights.margin;
  model.chars = CharTable(weights.character_map, [&](char32_t plain, CharInfo info) {
    return alphabet.id_of_char(plain, info);
  });
  compile_symbols(weights, alphabet, model);
  model.word_scores = compile_classes(weights);

  const auto has_weight = [](const WordScores& word) {
    return (word.first | word.second | word.middle | word.last | word.after) != 0;
  };
  model.has_context =
      !weights.bigrams.empty() || std::ranges::any_of(model.word_scores, has_weight);

  Pairs pairs;
  for (const auto& bigram : weights.bigrams) {
    add_to(pairs[{alphabet.id(bigram.symbols[0]), alphabet.id(bigram.symbols[1])}].scores,
           spread<2>({bigram.first, bigram.second}));
  }
  compile_words(sorted_words(weights, alphabet), model, pairs);
  pack_pairs(pairs, model);
  return model;
}

}  // namespace hmm
