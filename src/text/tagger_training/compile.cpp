#include "text/tagger_training/compile.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "text/tagger_training/context.h"

namespace hmm {
namespace {

constexpr size_t kMostPairSymbols = 256;

// Such rows are left out: they would make a model a third larger, and no more accurate.
bool is_faint(const TagRow& block) {
  return std::ranges::all_of(block, [](int value) { return std::abs(value) < 3; });
}

// Hosts filter on the tag of punctuation, so a word in an unfamiliar script must not get it. It is
// any tag that words with letters or digits next to never have.
void rule_out_punctuation(const TaggerData& data, TagRow& row) {
  std::vector<uint64_t> all(data.tags.size());
  std::vector<uint64_t> wordlike(data.tags.size());
  for (const NumberedSentence& sentence : data.tagged) {
    for (size_t t = 0; t < sentence.words.size(); ++t) {
      ++all[sentence.tags[t]];
      wordlike[sentence.tags[t]] += uint64_t{data.types[sentence.words[t]].spelling.is_wordlike()};
    }
  }
  for (size_t tag = 0; tag < all.size(); ++tag) {
    if (wordlike[tag] * 100 < all[tag]) row[tag] = INT8_MIN;
  }
}

class Compiler {
 public:
  Compiler(const TaggerData& data, const WordProfiler& profiler, LearnedFeatures learned)
      : data_(data),
        profiler_(profiler),
        learned_(std::move(learned)),
        stride_(tag_stride(data.tags.size())) {}

  TaggerTables compile() {
    std::map<uint64_t, KnownWord> words;
    std::map<uint64_t, uint64_t> word_contexts;
    for (uint32_t type = 0; type < data_.types.size(); ++type) {
      const WordProfile word = profiler_.profile(type, WordProfiler::kNoFold);
      if (!word.is_known) continue;
      const uint64_t key = data_.types[type].spelling.form.key();
      words[key].row = quantise_word(sum(word.own), 1, stride_);
      word_contexts[key] = word.context;
      learned_.contexts[word.context] = word.neighbour;
    }
    const KeyedRows contexts = compile_contexts();
    for (auto& [key, word] : words)
      word.context = static_cast<uint16_t>(contexts.find(word_contexts[key]));
    return {.tags = data_.tags,
            .letters = data_.letters,
            .words = WordTable(words, stride_),
            .hints = profiler_.hint_table(),
            .clues = compile_clues(),
            .contexts = contexts,
            .pairs = compile_pairs(contexts),
            .steps = quantise_steps(learned_.weights.steps)};
  }

 private:
  [[nodiscard]] std::vector<float> sum(const Features& features) const {
    std::vector<float> total(data_.tags.size());
    for (const uint64_t feature : features) {
      const auto row = learned_.rows.find(feature);
      if (row == learned_.rows.end()) continue;
      for (size_t tag = 0; tag < total.size(); ++tag)
        total[tag] += learned_.weights.rows[row->second * total.size() + tag];
    }
    return total;
  }

  [[nodiscard]] TagRow block_for_both_sides(const Features& features) const {
    TagRow block;
    for (const Side side : {kEarlier, kLater}) {
      Features sided;
      for (const uint64_t feature : features) sided.push_back(for_side(feature, side));
      const TagRow row = quantise(sum(sided), 0, 1, stride_);
      block.insert(block.end(), row.begin(), row.end());
    }
    return block;
  }

  [[nodiscard]] KeyedRows compile_clues() const {
    std::map<uint64_t, TagRow> rows;
    std::set<uint64_t> done;
    const auto add = [&](const Clue& clue, uint32_t hint) {
      if (!done.insert(clue.key).second) return;
      Features features;
      profiler_.add_clue(clue, hint, false, features);
      TagRow row = quantise(sum(features), 0, 1, stride_);
      if (clue.kind == ClueKind::kWordlike) rule_out_punctuation(data_, row);
      if (!is_faint(row)) rows.emplace(clue.key, std::move(row));
    };
    for_each_hint_clue(data_, add);
    for (const WordType& type : data_.types) {
      for_each_clue(type.spelling, HintTable::kNoHint,
                    [&](const Clue& clue) { add(clue, HintTable::kNoHint); });
    }
    return {rows, stride_};
  }

  [[nodiscard]] KeyedRows compile_contexts() const {
    std::map<uint64_t, TagRow> blocks;
    for (const auto& [key, context] : learned_.contexts)
      blocks[key] = block_for_both_sides(context.features);
    KeyedRows contexts(blocks, 2 * stride_);
    check_limit(contexts.size(), UINT16_MAX, "classes of words");
    return contexts;
  }

  // A neighbour for each pair symbol, commonest first. Symbol 0, with no features, takes the rest.
  [[nodiscard]] std::vector<Neighbour> pair_symbols() const {
    std::map<uint64_t, Neighbour> by_symbol;
    for (const auto& [key, context] : learned_.contexts) {
      if (learned_.pair_symbol_counts.contains(context.pair_symbol))
        by_symbol[context.pair_symbol] = context;
    }
    std::vector<Neighbour> symbols = {{0, 0}};
    for (const auto& entry : by_symbol) symbols.push_back(entry.second);
    std::ranges::stable_sort(std::span(symbols).subspan(1), std::greater(),
                             [&](const Neighbour& symbol) {
                               return learned_.pair_symbol_counts.at(symbol.pair_symbol);
                             });
    symbols.resize(std::min(symbols.size(), kMostPairSymbols));
    return symbols;
  }

  [[nodiscard]] PairTable compile_pairs(const KeyedRows& contexts) const {
    const std::vector<Neighbour> symbols = pair_symbols();
    AlignedVector<uint16_t> of_contexts(contexts.size());
    for (const auto& [key, context] : learned_.contexts) {
      const auto found = std::ranges::find(symbols, context.pair_symbol, &Neighbour::pair_symbol);
      if (found != symbols.end())
        of_contexts[contexts.find(key)] = static_cast<uint16_t>(found - symbols.begin());
    }
    AlignedVector<int8_t> values(2 * stride_);
    AlignedVector<uint16_t> blocks;
    std::map<TagRow, size_t> numbers;
    for (const Neighbour& earlier : symbols) {
      for (const Neighbour& later : symbols) {
        const auto [of_symbols, of_classes] = pair_features(earlier, later);
        const TagRow block = block_for_both_sides({of_symbols, of_classes});
        const auto [number, is_new] =
            numbers.emplace(block, is_faint(block) ? 0 : values.size() / block.size());
        if (is_new && number->second > 0) values.insert(values.end(), block.begin(), block.end());
        blocks.push_back(narrow<uint16_t>(number->second));
      }
    }
    return {static_cast<uint32_t>(symbols.size()), Table<uint16_t>(std::move(of_contexts)),
            Table<uint16_t>(std::move(blocks)), Table<int8_t>(std::move(values))};
  }

  const TaggerData& data_;
  const WordProfiler& profiler_;
  LearnedFeatures learned_;
  size_t stride_;
};

}  // namespace

TaggerTables compile_tagger(const TaggerData& data, const WordProfiler& profiler,
                            LearnedFeatures learned) {
  return Compiler(data, profiler, std::move(learned)).compile();
}

}  // namespace hmm
