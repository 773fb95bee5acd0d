// The compiled tables and the kernel, against the formula that defines the weights.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "capi/handles.h"
#include "format/envelope.h"
#include "segmenter/fixtures.h"
#include "text/segmenter/segmenter.h"
#include "text/segmenter/symbol_scanner.h"

namespace hmm::test {
namespace {

using Row = std::array<int64_t, kBmesCount>;
constexpr int64_t kNever = INT64_MIN / 4;

// The textbook algorithm, with a table of back-pointers.
class PlainSegmenter {
 public:
  explicit PlainSegmenter(const SegmenterWeights& weights) : weights_(weights) {
    for (const auto& unigram : weights.unigrams) unigrams_[unigram.symbol] = &unigram;
    for (const auto& bigram : weights.bigrams) bigrams_[bigram.symbols] = &bigram;
    for (const auto& word : weights.words) words_[word.symbols] = word.word_class;
  }

  [[nodiscard]] std::vector<uint32_t> word_ends(std::string_view text) const {
    static const SymbolScanner kScanner;
    std::vector<uint32_t> ends;
    std::vector<ScannedSymbol> piece;
    for (ScannedSymbol step : kScanner.scan(text)) {
      for (const auto& [from, to] : weights_.character_map) {
        if (step.symbol == from) step.symbol = to;
      }
      if (!unigrams_.contains(step.symbol)) {
        step.alone = !kScanner.is_han(step.symbol);
        step.symbol = step.alone ? kOtherSignSymbol : kOtherHanSymbol;
      }
      if (step.symbol != kEdgeSymbol) {
        piece.push_back(step);
        continue;
      }
      decode(std::exchange(piece, {}), ends);
      ends.push_back(step.end);
    }
    decode(piece, ends);
    return ends;
  }

 private:
  // `symbols` and the rows have an edge at each end.
  [[nodiscard]] std::vector<Row> score(const std::u32string& symbols) const {
    std::vector<Row> rows(symbols.size());
    const auto add = [&](size_t step, const ScoreRow& row) {
      if (step < rows.size())
        std::ranges::transform(rows[step], row, rows[step].begin(), std::plus{});
    };
    for (size_t i = 0; i < symbols.size(); ++i) {
      const auto& unigram = *unigrams_.at(symbols[i]);
      add(i - 1, unigram.previous);
      add(i, unigram.own);
      add(i + 1, unigram.next);
      if (const auto found = bigrams_.find({symbols[i], symbols[i + 1]}); found != bigrams_.end()) {
        add(i, found->second->first);
        add(i + 1, found->second->second);
      }
      for (size_t last = i + 1; last < std::min(symbols.size(), i + kMaxLexiconWordLength);
           ++last) {
        const auto word = words_.find(symbols.substr(i, last + 1 - i));
        if (word == words_.end()) continue;
        const auto& of_class = weights_.word_classes[word->second];
        add(i, of_class.first);
        for (size_t inner = i + 1; inner < last; ++inner) add(inner, of_class.inner);
        add(last, of_class.last);
      }
    }
    return rows;
  }

  void decode(const std::vector<ScannedSymbol>& piece, std::vector<uint32_t>& ends) const {
    // The second of each has a cut before it, and so wins a tie.
    constexpr std::array<std::array<Bmes, 2>, kBmesCount> kSources{
        {{kEnd, kSingle}, {kMiddle, kBegin}, {kMiddle, kBegin}, {kEnd, kSingle}}};
    if (piece.empty()) return;
    std::u32string symbols(1, kEdgeSymbol);
    for (const ScannedSymbol& step : piece) symbols += step.symbol;
    const std::vector<Row> rows = score(symbols + kEdgeSymbol);
    std::vector<std::array<Bmes, kBmesCount>> back(piece.size());
    Row best{weights_.start[kBegin], kNever, kNever, weights_.start[kSingle]};
    for (size_t i = 0; i < piece.size(); ++i) {
      const Row before = best;
      for (size_t to = 0; to < kBmesCount; ++to) {
        const auto via = [&](Bmes from) { return before[from] + weights_.transitions[from][to]; };
        back[i][to] = kSources[to][via(kSources[to][1]) >= via(kSources[to][0]) ? 1 : 0];
        best[to] = (i == 0 ? before[to] : via(back[i][to])) + rows[i + 1][to];
        if (piece[i].alone && to != kSingle) best[to] = kNever;
      }
    }
    const auto first = static_cast<ptrdiff_t>(ends.size());
    Bmes state = best[kSingle] >= best[kEnd] ? kSingle : kEnd;
    for (size_t i = piece.size(); i-- > 0; state = back[i][state]) {
      if (state == kEnd || state == kSingle) ends.insert(ends.begin() + first, piece[i].end);
    }
  }

  const SegmenterWeights& weights_;
  std::map<Symbol, const SegmenterWeights::Unigram*> unigrams_;
  std::map<std::array<Symbol, 2>, const SegmenterWeights::Bigram*> bigrams_;
  std::map<std::u32string, uint16_t> words_;
};

void check_against_formula(const SegmenterWeights& weights) {
  const PlainSegmenter plain(weights);
  const Segmenter segmenter(std::make_shared<SegmenterModel>(compile_segmenter(weights)));
  SegmenterScratch scratch;
  Random random(5);
  for (size_t round = 0; round < 300; ++round) {
    const std::string text =
        round % 2 == 0 ? random_text(random, round / 4, true) : random_han(random, 1 + round / 2);
    std::vector<uint32_t> ends;
    for (const hmm_token& token : segmenter.words<char>(text, scratch).tokens) {
      ends.push_back(token.end);
    }
    INFO(text);
    REQUIRE(ends == plain.word_ends(text));
  }
}

TEST_CASE("the cut is the best path of the weights' formula") {
  check_against_formula(random_weights(2, kMaxSegmenterWeight));
}

TEST_CASE("of two equal paths, the one with the later cut wins") {
  check_against_formula(random_weights(3, 1));
}

TEST_CASE("a model with only large weights of single symbols is exact too") {
  SegmenterWeights weights = random_weights(4, kMaxUnigramWeight / 2);
  weights.bigrams.clear();
  std::ranges::fill(weights.word_classes, SegmenterWeights::WordClass{});
  for (auto& unigram : weights.unigrams) unigram.previous = unigram.next = {};
  check_against_formula(weights);
}

TEST_CASE("expanding a model and compiling it again gives the same tables") {
  const SegmenterWeights weights = random_weights(6, kMaxSegmenterWeight);
  const SegmenterModel model = compile_segmenter(weights);
  const SegmenterWeights expanded = expand_segmenter(model);
  CHECK(expanded.character_map == weights.character_map);
  CHECK(std::ranges::equal(expanded.words, weights.words, [](const auto& a, const auto& b) {
    return a.symbols == b.symbols && a.word_class == b.word_class;
  }));
  CHECK(save_binary(compile_segmenter(expanded), Content::kModel) ==
        save_binary(model, Content::kModel));
  CHECK(model.has_word("天天天天天"));
  CHECK(model.has_word("國"));
  CHECK_FALSE(model.has_word("天天天天天天"));
  CHECK_FALSE(model.has_word("龍"));
}

TEST_CASE("a model that passes validation is safe to use, however it was altered") {
  const SegmenterModel& original = *random_model()->segmenter;
  Random random(7);
  const auto alter = [&]<class T>(Table<T>& table) {
    AlignedVector<T> values(table.begin(), table.end());
    auto* const bytes = reinterpret_cast<uint8_t*>(values.data());
    bytes[below(random, values.size() * sizeof(T))] ^= 1U << below(random, 8);
    table = Table<T>(std::move(values));
  };
  size_t refused = 0;
  constexpr size_t kRounds = 400;
  for (size_t round = 0; round < kRounds; ++round) {
    auto model = std::make_shared<SegmenterModel>(original);
    if (round % 4 == 0) alter(model->pairs);
    if (round % 4 == 1) alter(model->nodes);
    if (round % 4 == 2) alter(model->pair_bases);
    if (round % 4 == 3) alter(model->symbol_scores);
    try {
      model->validate();
    } catch (const Error& error) {
      CHECK(error.status() == HMM_ERROR_FORMAT);
      ++refused;
      continue;
    }
    const std::string text = random_text(random, 100);
    SegmenterScratch scratch;
    CHECK(Segmenter(model).words<char>(text, scratch).tokens.back().end == text.size());
    CHECK(expand_segmenter(*model).unigrams.size() == model->symbols.size());
  }
  CHECK(refused > kRounds / 10);
}

}  // namespace
}  // namespace hmm::test
