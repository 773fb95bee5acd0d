#include "text/tagger_training/context.h"

#include <algorithm>

#include "text/tagger_training/compile.h"

namespace hmm {
namespace {

constexpr uint32_t kDefaultEpochs = 12;
constexpr float kUpdatesPerMargin = 60;
constexpr float kAuxiliaryRate = 0.5F;
// Rarer features would make the model much larger and no more accurate.
constexpr uint32_t kLeastFeatureCount = 2;
constexpr uint32_t kLeastPairCount = 3;

class ContextLearner {
 public:
  ContextLearner(const TaggerData& data, std::vector<const NumberedSentence*> sentences,
                 std::vector<uint32_t> folds)
      : data_(data),
        sentences_(std::move(sentences)),
        folds_(std::move(folds)),
        profiler_(data, sentences_, folds_) {}

  TaggerTables learn(const TaggerTrainingOptions& options) {
    const size_t tags = data_.tags.size();
    for (size_t tag = 0; tag < tags; ++tag) learned_.rows.emplace(usual_tag_feature(tag), tag);
    for_each_sentence(options.progress.part(0, 0.1), [&](size_t /*index*/) { count_features(); });
    counts_ = {};
    const size_t rows = learned_.rows.size();
    check_limit(uint64_t{rows} * tags, size_t{HMM_MAX_PARAMETERS}, "weights");
    std::vector<TrainingSequence> sequences(sentences_.size());
    for_each_sentence(options.progress.part(0.1, 0.2),
                      [&](size_t i) { sequences[i] = sequence_of(*sentences_[i]); });
    profiles_.clear();
    // In a small corpus few words recur, too few to teach that a word tends to keep its tag.
    ChainWeights initial{std::vector<float>(rows * tags)};
    for (size_t tag = 0; tag < tags; ++tag) initial.rows[tag * tags + tag] = kTagMarginUnits;
    learned_.weights = learn_tag_weights(tags, std::move(sequences), std::move(initial),
                                         kUpdatesPerMargin, options.part(0.2, 1));
    return compile_tagger(data_, profiler_, std::move(learned_));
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
    for (const uint64_t feature : current_[t - 1]->neighbour.features)
      visit(for_side(feature, kLater));
    for (const uint64_t feature : current_[t + 1]->neighbour.features)
      visit(for_side(feature, kEarlier));
  }

  // Of the word before `t` and the word at it.
  [[nodiscard]] std::array<uint64_t, 2> pair_at(size_t t) const {
    return pair_features(current_[t - 1]->neighbour, current_[t]->neighbour);
  }

  void count_features() {
    const auto add_row = [&](uint64_t feature) {
      learned_.rows.emplace(feature, learned_.rows.size());
    };
    for (size_t t = 1; t < current_.size(); ++t) {
      learned_.contexts.try_emplace(current_[t]->context, current_[t]->neighbour);
      ++learned_.pair_symbol_counts[current_[t]->neighbour.pair_symbol];
      for (const uint64_t feature : pair_at(t)) {
        if (++counts_[feature] != kLeastPairCount) continue;
        add_row(for_side(feature, kEarlier));
        add_row(for_side(feature, kLater));
      }
      if (t + 1 == current_.size()) break;
      for_each_word_feature(t, [&](uint64_t feature) {
        if (++counts_[feature] == kLeastFeatureCount) add_row(feature);
      });
    }
  }

  [[nodiscard]] TrainingSequence sequence_of(const NumberedSentence& sentence) const {
    TrainingSequence sequence;
    if (sentence.auxiliary) sequence.rate = kAuxiliaryRate;
    const auto add = [&](uint64_t feature) {
      const auto row = learned_.rows.find(feature);
      if (row != learned_.rows.end()) sequence.features.push_back(row->second);
    };
    for (size_t t = 1; t + 1 < current_.size(); ++t) {
      for_each_word_feature(t, add);
      for (const uint64_t feature : pair_at(t)) add(for_side(feature, kLater));
      for (const uint64_t feature : pair_at(t + 1)) add(for_side(feature, kEarlier));
      sequence.end_position(sentence.tags[t - 1]);
    }
    sequence.features.shrink_to_fit();
    return sequence;
  }

  const TaggerData& data_;
  std::vector<const NumberedSentence*> sentences_;
  std::vector<uint32_t> folds_;
  WordProfiler profiler_;
  const WordProfile edge_;
  std::unordered_map<uint64_t, WordProfile> profiles_;  // by type and fold
  std::vector<const WordProfile*> current_;
  std::unordered_map<uint64_t, uint32_t> counts_;  // of features
  LearnedFeatures learned_;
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
