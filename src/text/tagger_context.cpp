#include "text/tagger_context.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

#include "text/tagger_features.h"

namespace hmm {
namespace {

constexpr uint32_t kDefaultEpochs = 12;
constexpr float kUpdatesPerMargin = 60;
constexpr float kAuxiliaryRate = 0.5F;
// Rarer features would make the model much larger and no more accurate.
constexpr uint32_t kLeastFeatureCount = 2;
constexpr uint32_t kLeastPairCount = 3;
// In units: a row with no value this large is left out.
constexpr int kLeastRowSpread = 3;

struct Pair {
  uint32_t level;
  uint64_t earlier;
  uint64_t later;

  [[nodiscard]] uint64_t key() const { return key_of(level, earlier, later); }
  auto operator<=>(const Pair&) const = default;
};

std::array<Pair, 2> pairs_of(const WordProfile& earlier, const WordProfile& later) {
  return {{{0, earlier.context, later.context}, {1, earlier.context_class, later.context_class}}};
}

bool is_faint(const TagRow& block) {
  return std::ranges::all_of(block, [](int value) { return std::abs(value) < kLeastRowSpread; });
}

class ContextLearner {
 public:
  ContextLearner(const TaggerData& data, std::vector<const NumberedSentence*> sentences,
                 std::vector<uint32_t> folds)
      : data_(data),
        sentences_(std::move(sentences)),
        folds_(std::move(folds)),
        profiler_(data, sentences_, folds_),
        stride_(tag_stride(data.tags.size())) {}

  TaggerTables learn(const TaggerTrainingOptions& options) {
    choose_features(options.progress.part(0, 0.1));
    const size_t tags = data_.tags.size();
    check_limit(uint64_t{rows_.size()} * tags, size_t{HMM_MAX_PARAMETERS}, "weights");
    std::vector<TrainingSequence> sequences(sentences_.size());
    for_each_sentence(options.progress.part(0.1, 0.2),
                      [&](size_t i) { sequences[i] = sequence_of(*sentences_[i]); });
    profiles_.clear();
    weights_ =
        learn_tag_weights(tags, std::move(sequences), {std::vector<float>(rows_.size() * tags)},
                          kUpdatesPerMargin, options.part(0.2, 1));
    return compile();
  }

 private:
  // Calls visit(index) with that sentence's profiles in current_, between two edges.
  template <class Visit>
  void for_each_sentence(const Progress& progress, const Visit& visit) {
    for (size_t i = 0; i < sentences_.size(); ++i) {
      if (i % 1024 == 0)
        progress.report(static_cast<double>(i) / static_cast<double>(sentences_.size()), 1);
      current_.assign(1, &edge_);
      for (const uint32_t type : sentences_[i]->words) {
        const auto [entry, is_new] =
            profiles_.try_emplace(uint64_t{type} * WordProfiler::kFolds + folds_[i]);
        if (is_new) entry->second = profiler_.profile(type, folds_[i]);
        current_.push_back(&entry->second);
      }
      current_.push_back(&edge_);
      visit(i);
    }
  }

  template <class Visit>
  void for_each_word_feature(size_t t, const Visit& visit) const {
    for (const uint64_t feature : current_[t]->own) visit(feature);
    for (const uint64_t feature : current_[t - 1]->for_neighbours) visit(for_side(feature, kLater));
    for (const uint64_t feature : current_[t + 1]->for_neighbours)
      visit(for_side(feature, kEarlier));
  }

  void choose_features(const Progress& progress) {
    std::unordered_map<uint64_t, uint32_t> counts;
    const auto add_row = [&](uint64_t feature) { rows_.emplace(feature, rows_.size()); };
    for_each_sentence(progress, [&](size_t /*index*/) {
      for (size_t t = 1; t < current_.size(); ++t) {
        contexts_.try_emplace(current_[t]->context,
                              Context{current_[t]->context_class, current_[t]->for_neighbours});
        for (const Pair& pair : pairs_of(*current_[t - 1], *current_[t])) {
          if (++counts[pair.key()] != kLeastPairCount) continue;
          pairs_.push_back(pair);
          add_row(for_side(pair.key(), kEarlier));
          add_row(for_side(pair.key(), kLater));
        }
        if (t + 1 == current_.size()) break;
        for_each_word_feature(t, [&](uint64_t feature) {
          if (++counts[feature] == kLeastFeatureCount) add_row(feature);
        });
      }
    });
  }

  [[nodiscard]] TrainingSequence sequence_of(const NumberedSentence& sentence) const {
    TrainingSequence sequence;
    if (sentence.auxiliary) sequence.rate = kAuxiliaryRate;
    const auto add = [&](uint64_t feature) {
      if (const auto row = rows_.find(feature); row != rows_.end())
        sequence.features.push_back(row->second);
    };
    for (size_t t = 1; t + 1 < current_.size(); ++t) {
      for_each_word_feature(t, add);
      for (const Pair& pair : pairs_of(*current_[t - 1], *current_[t]))
        add(for_side(pair.key(), kLater));
      for (const Pair& pair : pairs_of(*current_[t], *current_[t + 1]))
        add(for_side(pair.key(), kEarlier));
      sequence.end_position(sentence.tags[t - 1]);
    }
    sequence.features.shrink_to_fit();
    return sequence;
  }

  [[nodiscard]] std::vector<float> sum(const Features& features) const {
    std::vector<float> total(data_.tags.size());
    for (const uint64_t feature : features) {
      const auto row = rows_.find(feature);
      if (row == rows_.end()) continue;
      for (size_t tag = 0; tag < total.size(); ++tag)
        total[tag] += weights_.rows[row->second * total.size() + tag];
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
      if (!is_faint(row)) rows.emplace(clue.key, std::move(row));
    };
    for_each_hint_clue(data_, add);
    for (const WordType& type : data_.types) {
      for_each_clue(type.spelling, HintTable::kNoHint,
                    [&](const Clue& clue) { add(clue, HintTable::kNoHint); });
    }
    return {rows, stride_};
  }

  void compile_contexts(TaggerTables& tables) const {
    std::map<uint64_t, TagRow> blocks;
    for (const auto& [key, context] : contexts_)
      blocks[key] = block_for_both_sides(context.features);
    tables.contexts = KeyedRows(blocks, 2 * stride_);
    check_limit(tables.contexts.size(), UINT16_MAX, "classes of words");
    const auto index = [&](uint64_t key) {
      return static_cast<uint16_t>(tables.contexts.find(key));
    };
    AlignedVector<uint16_t> classes(tables.contexts.size(),
                                    static_cast<uint16_t>(tables.contexts.size() - 1));
    for (const auto& [key, context] : contexts_) classes[index(key)] = index(context.context_class);
    tables.context_classes = Table<uint16_t>(std::move(classes));

    blocks.clear();
    for (const Pair& pair : pairs_) {
      if (!contexts_.contains(pair.earlier) || !contexts_.contains(pair.later)) continue;
      TagRow block = block_for_both_sides({pair.key()});
      if (is_faint(block)) continue;
      blocks[pair_key(pair.level, index(pair.earlier), index(pair.later))] = std::move(block);
    }
    tables.pairs = KeyedRows(blocks, 2 * stride_);
  }

  TaggerTables compile() {
    TaggerTables tables{.tags = data_.tags,
                        .letters = data_.letters,
                        .hints = profiler_.hint_table(),
                        .clues = compile_clues(),
                        .steps = quantise_steps(weights_.steps)};
    std::map<uint64_t, KnownWord> words;
    std::map<uint64_t, uint64_t> word_contexts;
    for (uint32_t type = 0; type < data_.types.size(); ++type) {
      const WordProfile word = profiler_.profile(type, WordProfiler::kNoFold);
      if (!word.is_known) continue;
      const uint64_t key = data_.types[type].spelling.form.key();
      words[key].row = quantise_word(sum(word.own), 1, stride_);
      word_contexts[key] = word.context;
      contexts_[word.context] = {word.context_class, word.for_neighbours};
      contexts_.try_emplace(word.context_class, Context{word.context_class, {word.context_class}});
    }
    compile_contexts(tables);
    for (auto& [key, word] : words)
      word.context = static_cast<uint16_t>(tables.contexts.find(word_contexts[key]));
    tables.words = WordTable(words, stride_);
    return tables;
  }

  struct Context {
    uint64_t context_class;
    Features features;
  };

  const TaggerData& data_;
  std::vector<const NumberedSentence*> sentences_;
  std::vector<uint32_t> folds_;
  WordProfiler profiler_;
  size_t stride_;
  const WordProfile edge_;
  std::unordered_map<uint64_t, WordProfile> profiles_;  // by type and fold
  std::vector<const WordProfile*> current_;
  std::unordered_map<uint64_t, uint32_t> rows_;  // of the features that are kept
  std::map<uint64_t, Context> contexts_;
  std::vector<Pair> pairs_;
  ChainWeights weights_;
};

}  // namespace

ChainWeights learn_tag_weights(size_t tags, std::vector<TrainingSequence> sequences,
                               ChainWeights initial, float updates_per_margin,
                               const TaggerTrainingOptions& options) {
  for (TrainingSequence& sequence : sequences)
    sequence.rate *= kTagMarginUnits / updates_per_margin;
  const PerceptronOptions perceptron{
      .epochs = options.iterations != 0 ? options.iterations : kDefaultEpochs,
      .margin = kTagMarginUnits,
      .seed = options.seed,
      .progress = [&](size_t epoch, double done, double error_rate) {
        options.progress.report(done, static_cast<uint32_t>(epoch + 1), 1 - error_rate);
      }};
  const auto source = [&](size_t index, size_t /*epoch*/) -> const TrainingSequence& {
    return sequences[index];
  };
  return train_perceptron({.labels = tags}, sequences.size(), source, std::move(initial),
                          perceptron);
}

Table<int16_t> quantise_steps(std::span<const float> steps) {
  AlignedVector<int16_t> rounded(steps.size());
  std::ranges::transform(steps, rounded.begin(), quantise_step);
  return Table<int16_t>(std::move(rounded));
}

TaggerTables learn_context_tables(const TaggerData& data, std::span<const uint32_t> folds,
                                  uint32_t left_out, const TaggerTrainingOptions& options) {
  std::vector<const NumberedSentence*> sentences;
  std::vector<uint32_t> their_folds;
  for (size_t i = 0; i < data.tagged.size(); ++i) {
    if (folds[i] == left_out) continue;
    sentences.push_back(&data.tagged[i]);
    their_folds.push_back(folds[i]);
  }
  return ContextLearner(data, std::move(sentences), std::move(their_folds)).learn(options);
}

}  // namespace hmm
