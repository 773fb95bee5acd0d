#include "text/segmenter_training/export.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "text/segmenter_training/word_classes.h"

namespace hmm {
namespace {

// Stored units for one of the trainer's. A power of two, so that a base's weights come back
// exactly.
constexpr float kScale = 4;
// In stored units. A pair that says less is not worth its place in the table.
constexpr int32_t kWeakestPair = 12;
// 160 KB of rows, of which text touches a small part.
constexpr size_t kWordClasses = 4096;
constexpr size_t kStepStride = kBmesCount + 1;

using Pair = std::array<Symbol, 2>;

// Rows matter only up to a constant, and are smallest with a mean of zero.
SpanWeights to_trainer(const std::array<ScoreRow, 3>& rows) {
  SpanWeights weights{};
  for (size_t i = 0; i < weights.size(); ++i) {
    const ScoreRow& row = rows[i / kBmesCount];
    const auto mean = static_cast<float>(std::accumulate(row.begin(), row.end(), 0.0) / kBmesCount);
    weights[i] = (static_cast<float>(row[i % kBmesCount]) - mean) / kScale;
  }
  return weights;
}

int32_t to_stored(float weight, int limit) {
  const auto bound = static_cast<float>(limit);
  return static_cast<int32_t>(std::clamp(std::floor(weight * kScale + 0.5F), -bound, bound));
}

ScoreRow row_of(const SpanScores& scores, size_t row) {
  ScoreRow result{};
  std::copy_n(&scores[row * kBmesCount], kBmesCount, result.begin());
  return result;
}

// The base's symbols first, then the others by their share of the corpus and of the word lists.
std::vector<Symbol> symbols_by_use(const TrainingParts& parts) {
  std::map<Symbol, double> shares = parts.finder.symbol_shares();
  double length = 0;
  for (const LabelledPiece& piece : parts.pieces)
    length += static_cast<double>(piece.labels.size());
  for (const LabelledPiece& piece : parts.pieces) {
    for (const Symbol symbol : piece.symbols) shares[symbol] += 1 / length;
  }
  for (Symbol symbol = kEdgeSymbol; symbol < kSymbolLimit; ++symbol) shares.try_emplace(symbol);

  std::vector<Symbol> symbols;
  for (const auto& unigram : parts.base.unigrams) {
    symbols.push_back(unigram.symbol);
    shares.erase(unigram.symbol);
  }
  for (const auto& [symbol, share] : shares) symbols.push_back(symbol);
  std::stable_sort(symbols.end() - static_cast<std::ptrdiff_t>(shares.size()), symbols.end(),
                   [&](Symbol a, Symbol b) { return shares.at(a) > shares.at(b); });
  return symbols;
}

class Exporter {
 public:
  Exporter(const TrainingParts& parts, const ChainWeights& learned)
      : parts_(parts), learned_(learned) {}

  void add_steps(SegmenterWeights& weights) const;
  void add_unigrams(std::span<const Symbol> symbols, SegmenterWeights& weights) const;
  void add_bigrams(std::span<const Symbol> symbols, SegmenterWeights& weights) const;
  void add_words(SegmenterWeights& weights, const ReportDone& report) const;

 private:
  [[nodiscard]] SpanScores scores(const Traits& traits, int limit) const;
  [[nodiscard]] std::vector<Pair> candidate_pairs(std::span<const Symbol> symbols) const;
  [[nodiscard]] double importance(size_t word) const;

  const TrainingParts& parts_;
  const ChainWeights& learned_;
};

SpanScores Exporter::scores(const Traits& traits, int limit) const {
  SpanScores stored{};
  std::ranges::transform(parts_.features.sum(traits, learned_.rows), stored.begin(),
                         [&](float weight) { return to_stored(weight, limit); });
  return stored;
}

void Exporter::add_steps(SegmenterWeights& weights) const {
  for (size_t from = 0; from <= kBmesCount; ++from) {
    ScoreRow& row = from == kBmesCount ? weights.start : weights.transitions[from];
    for (size_t to = 0; to < kBmesCount; ++to) {
      row[to] = to_stored(learned_.steps[from * kStepStride + to], kMaxUnigramWeight);
    }
  }
}

void Exporter::add_unigrams(std::span<const Symbol> symbols, SegmenterWeights& weights) const {
  for (const Symbol symbol : symbols) {
    SpanScores rows = scores(parts_.finder.of_symbol(symbol), kMaxUnigramWeight);
    // The chain has no row of ends: the edge that follows carries them.
    for (size_t last = 0; symbol == kEdgeSymbol && last < kBmesCount; ++last) {
      rows[last] += to_stored(learned_.steps[last * kStepStride + kBmesCount], kMaxSegmenterWeight);
    }
    weights.unigrams.push_back({symbol, row_of(rows, 0), row_of(rows, 1), row_of(rows, 2)});
  }
}

std::vector<Pair> Exporter::candidate_pairs(std::span<const Symbol> symbols) const {
  std::vector<Pair> pairs = parts_.features.pairs();
  for (const auto& bigram : parts_.base.bigrams) pairs.push_back(bigram.symbols);
  std::u32string patterned = TraitFinder::patterned_symbols();
  std::erase_if(patterned,
                [&](Symbol s) { return std::ranges::find(symbols, s) == symbols.end(); });
  for (const Symbol first : patterned) {
    for (const Symbol second : patterned) pairs.push_back({first, second});
  }
  for (const Symbol symbol : symbols) pairs.push_back({symbol, symbol});
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  std::erase(pairs, Pair{kEdgeSymbol, kEdgeSymbol});
  return pairs;
}

void Exporter::add_bigrams(std::span<const Symbol> symbols, SegmenterWeights& weights) const {
  for (const Pair& pair : candidate_pairs(symbols)) {
    const SpanScores rows = scores(parts_.finder.of_pair(pair[0], pair[1]), kMaxSegmenterWeight);
    const auto [least, most] = std::ranges::minmax(rows);
    const bool in_base = std::ranges::binary_search(parts_.base.bigrams, pair, {},
                                                    &SegmenterWeights::Bigram::symbols);
    if (in_base || most - least >= kWeakestPair) {
      weights.bigrams.push_back({pair, row_of(rows, 0), row_of(rows, 2)});
    }
  }
}

// Grows with the word's frequency, but slowly, so that rare words keep a say.
double Exporter::importance(size_t word) const {
  constexpr double kListedWords = 1e6;
  const TrainingLexicon& lexicon = parts_.lexicon;
  double count = 1.0 + lexicon.usage(word, false, kWholeCorpus).as_text;
  for (size_t list = 0; list < lexicon.list_count(); ++list) {
    const double frequency = lexicon.listings(word).frequencies[list];
    if (frequency > 0) count += kListedWords * frequency / lexicon.total_frequency(list);
  }
  return std::sqrt(count);
}

void Exporter::add_words(SegmenterWeights& weights, const ReportDone& report) const {
  constexpr size_t kWordsPerReport = 16384;
  const std::vector<std::u32string>& words = parts_.lexicon.words();
  std::vector<SpanScores> rows;
  std::vector<double> importances;
  for (size_t word = 0; word < words.size(); ++word) {
    if (word % kWordsPerReport == 0) {
      report(static_cast<double>(word) / static_cast<double>(words.size()));
    }
    rows.push_back(scores(parts_.finder.of_word(word, kWholeCorpus), kMaxSegmenterWeight));
    if (words[word].size() == 2) std::fill_n(&rows.back()[kBmesCount], kBmesCount, 0);
    importances.push_back(importance(word));
  }

  const size_t limit = std::min<size_t>(parts_.base.word_classes.size() + kWordClasses, UINT16_MAX);
  const WordClasses classes = classify_words(rows, importances, limit);
  for (const SpanScores& mean : classes.means) {
    weights.word_classes.push_back({row_of(mean, 0), row_of(mean, 1), row_of(mean, 2)});
  }
  for (size_t word = 0; word < words.size(); ++word) {
    weights.words.push_back({words[word], classes.class_of[word]});
  }
}

// A symbol that the base lacks was scored as any other of its kind, and starts from there.
void import_unigrams(const TrainingParts& parts) {
  std::map<Symbol, SpanWeights> known;
  for (const auto& unigram : parts.base.unigrams) {
    known[unigram.symbol] = to_trainer({unigram.previous, unigram.own, unigram.next});
  }
  for (const Symbol symbol : symbols_by_use(parts)) {
    const Symbol other = parts.reader.is_han(symbol) ? kOtherHanSymbol : kOtherSignSymbol;
    parts.features.set_initial(symbol_identity(symbol),
                               known[known.contains(symbol) ? symbol : other]);
  }
}

}  // namespace

ChainWeights import_weights(const TrainingParts& parts) {
  const SegmenterWeights& base = parts.base;
  if (!base.unigrams.empty()) import_unigrams(parts);
  for (const auto& bigram : base.bigrams) {
    parts.features.set_initial(pair_identity(bigram.symbols[0], bigram.symbols[1]),
                               to_trainer({bigram.first, {}, bigram.second}));
  }
  for (size_t i = 0; i < base.word_classes.size(); ++i) {
    const auto& rows = base.word_classes[i];
    parts.features.set_initial(base_word_class(i), to_trainer({rows.first, rows.inner, rows.last}));
  }

  ChainWeights weights{parts.features.take_initial_rows(),
                       std::vector<float>(kStepStride * kStepStride)};
  for (size_t from = 0; from <= kBmesCount; ++from) {
    const ScoreRow& row = from == kBmesCount ? base.start : base.transitions[from];
    for (size_t to = 0; to < kBmesCount; ++to) {
      weights.steps[from * kStepStride + to] = static_cast<float>(row[to]) / kScale;
    }
  }
  return weights;
}

SegmenterWeights export_weights(const TrainingParts& parts, const ChainWeights& learned,
                                const ReportDone& report) {
  const Exporter exporter(parts, learned);
  const std::vector<Symbol> symbols = symbols_by_use(parts);
  SegmenterWeights weights;
  weights.character_map = parts.reader.map();
  exporter.add_steps(weights);
  exporter.add_unigrams(symbols, weights);
  exporter.add_bigrams(symbols, weights);
  exporter.add_words(weights, report);
  return weights;
}

}  // namespace hmm
