#include "text/segmenter_training/counts.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "text/segmenter_training/labelled_pieces.h"
#include "text/segmenter_training/margin.h"
#include "train/count.h"

namespace hmm {
namespace {

// Fine enough that rounding all but never changes the best path.
constexpr double kUnitsPerNat = 16384;
// Pseudo-counts, so that any text has a path.
constexpr double kStepPrior = 1;
constexpr double kEmissionPrior = 0.1;

void refuse_unused_sources(const Corpus& corpus) {
  const auto refuse = [](const std::string& name, const char* what) {
    fail(HMM_ERROR_ARGUMENT, name, ": the counts method has no use for ", what,
         "; leave it out, or use the context method");
  };
  for (const TextFile& list : corpus.word_lists) refuse(list.name, "a word list");
  for (const CorpusSource& source : corpus.sources) {
    if (source.auxiliary) refuse(source.name, "an auxiliary corpus");
  }
}

std::vector<Symbol> symbols_by_count(std::span<const LabelledPiece> pieces) {
  std::map<Symbol, size_t> counts;
  for (const LabelledPiece& piece : pieces) {
    for (const Symbol symbol : piece.symbols) ++counts[symbol];
  }
  counts.erase(kOtherSignSymbol);
  std::vector<Symbol> symbols;
  symbols.reserve(counts.size());
  for (const auto& [symbol, count] : counts) symbols.push_back(symbol);
  std::ranges::stable_sort(symbols, std::greater(), [&](Symbol s) { return counts.at(s); });
  return symbols;
}

std::string name_of(Symbol symbol) {
  if (symbol == kLettersSymbol) return "<letters>";
  if (symbol == kNumberSymbol) return "<number>";
  if (symbol == kYearSymbol) return "<year>";
  std::string name;
  return icu::UnicodeString(static_cast<UChar32>(symbol)).toUTF8String(name);
}

// The model's symbols are these, then "<unk>".
Specification bmes_specification(std::span<const Symbol> symbols) {
  Parameters parameters;
  parameters.shape = {.states = kBmesCount, .symbols = static_cast<uint32_t>(symbols.size() + 1)};
  parameters.state_names = {"B", "M", "E", "S"};
  for (const Symbol symbol : symbols) parameters.symbol_names.push_back(name_of(symbol));
  parameters.symbol_names.emplace_back(kUnknownSymbol);

  std::vector<double> starts;
  std::vector<double> steps;
  std::vector<double> ends;
  for (size_t from = 0; from < kBmesCount; ++from) {
    starts.push_back(starts_word(from) ? 1 : 0);
    ends.push_back(ends_word(from) ? 1 : 0);
    for (size_t to = 0; to < kBmesCount; ++to) {
      steps.push_back(ends_word(from) == starts_word(to) ? 1 : 0);
    }
  }
  Specification specification(std::move(parameters));
  specification.set(HMM_ALLOWED_START, starts);
  specification.set(HMM_ALLOWED_TRANSITIONS, steps);
  specification.set(HMM_ALLOWED_END, ends);
  return specification;
}

std::shared_ptr<const Model> count_pieces(std::span<const LabelledPiece> pieces,
                                          std::span<const Symbol> symbols,
                                          const Progress& progress) {
  std::vector<int32_t> numbers(kSymbolLimit, static_cast<int32_t>(symbols.size()));
  for (size_t i = 0; i < symbols.size(); ++i) numbers[symbols[i]] = static_cast<int32_t>(i);
  std::vector<int32_t> observed;
  std::vector<int32_t> labels;
  std::vector<uint64_t> offsets{0};
  for (const LabelledPiece& piece : pieces) {
    for (const Symbol symbol : piece.symbols) observed.push_back(numbers[symbol]);
    labels.insert(labels.end(), piece.labels.begin(), piece.labels.end());
    offsets.push_back(observed.size());
  }
  const Specification specification = bmes_specification(symbols);
  const Evidence evidence{{HMM_INT32, observed.data(), observed.size()},
                          {offsets.data(), pieces.size()},
                          labels.data()};
  const auto neutral = std::make_shared<const Model>(specification.completed());
  return count_model(TrainingJob(specification, neutral, evidence,
                                 {.progress = progress,
                                  .start_prior = kStepPrior,
                                  .transition_prior = kStepPrior,
                                  .emission_prior = kEmissionPrior}));
}

// The logarithms of four probabilities that lie `stride` apart. Those of forbidden steps are
// unused.
ScoreRow log_row(const double* probabilities, size_t stride) {
  ScoreRow row{};
  for (size_t i = 0; i < kBmesCount; ++i) {
    if (probabilities[i * stride] == 0) continue;
    const double units = kUnitsPerNat * std::log(probabilities[i * stride]);
    row[i] = static_cast<int32_t>(std::lround(std::max<double>(units, -kMaxUnigramWeight)));
  }
  return row;
}

SegmenterWeights log_weights(const Parameters& model, std::span<const Symbol> symbols) {
  SegmenterWeights weights;
  weights.start = log_row(model.start.data(), 1);
  for (size_t from = 0; from < kBmesCount; ++from) {
    weights.transitions[from] = log_row(&model.transitions[from * kBmesCount], 1);
  }
  const auto add = [&](Symbol symbol, size_t number) {
    const ScoreRow row = log_row(&model.emission.probabilities[number], model.shape.symbols);
    weights.unigrams.push_back({.symbol = symbol, .own = row});
  };
  for (size_t i = 0; i < symbols.size(); ++i) add(symbols[i], i);
  weights.unigrams.push_back({.symbol = kEdgeSymbol, .previous = log_row(model.end.data(), 1)});
  for (Symbol symbol = kEdgeSymbol + 1; symbol < kSymbolLimit; ++symbol) {
    if (std::ranges::find(symbols, symbol) == symbols.end()) add(symbol, symbols.size());
  }
  return weights;
}

// The words score nothing. They serve the search modes, and tell known words from unknown.
void add_vocabulary(std::span<const LabelledPiece> pieces, SegmenterWeights& weights) {
  std::set<std::u32string_view> words;
  for (const LabelledPiece& piece : pieces) {
    for_each_lexicon_word(piece, [&](std::u32string_view word) { words.insert(word); });
  }
  weights.word_classes.emplace_back();
  for (const std::u32string_view word : words) weights.words.push_back({std::u32string(word)});
}

}  // namespace

CountedSegmenter count_segmenter(const Corpus& corpus, const Progress& progress) {
  refuse_unused_sources(corpus);
  const SymbolReader reader(read_character_maps(corpus.character_maps));
  const std::vector<LabelledPiece> pieces = reader.pieces(corpus, progress);
  const std::vector<Symbol> symbols = symbols_by_count(pieces);

  CountedSegmenter counted{count_pieces(pieces, symbols, progress)};
  counted.weights = log_weights(counted.model->parameters(), symbols);
  counted.weights.character_map = reader.map();
  add_vocabulary(pieces, counted.weights);
  counted.weights.margin = measure_margin(counted.weights, pieces);
  return counted;
}

}  // namespace hmm
