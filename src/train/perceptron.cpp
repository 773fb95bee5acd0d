#include "train/perceptron.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <utility>

#include "base/error.h"
#include "train/chain_decoder.h"

namespace hmm {
namespace {

constexpr std::size_t kPositionsPerReport = 8192;

std::size_t step_count(const LabelChain& chain) { return (chain.labels + 1) * (chain.labels + 1); }

// Sums four labels at a time in locals, which the compiler keeps in one vector register.
void score_positions(const TrainingSequence& sequence, const std::vector<float>& rows,
                     std::size_t labels, std::vector<float>& scores) {
  constexpr std::size_t kBlock = 4;
  scores.assign(sequence.feature_ends.size() * labels, 0);
  std::uint32_t first = 0;
  float* out = scores.data();
  for (const std::uint32_t last : sequence.feature_ends) {
    std::size_t label = 0;
    for (; label + kBlock <= labels; label += kBlock) {
      std::array<float, kBlock> sum{};
      for (std::uint32_t f = first; f < last; ++f) {
        const float* row = &rows[sequence.features[f] * labels + label];
        for (std::size_t k = 0; k < kBlock; ++k) sum[k] += row[k];
      }
      std::copy(sum.begin(), sum.end(), out + label);
    }
    for (; label < labels; ++label) {
      for (std::uint32_t f = first; f < last; ++f) {
        out[label] += rows[sequence.features[f] * labels + label];
      }
    }
    first = last;
    out += labels;
  }
}

// Weights whose mean over time is known without visiting them all at each tick: with d(t) the
// change at time t, the mean after T ticks is w - sum of t d(t) / T.
class AveragedWeights {
 public:
  explicit AveragedWeights(std::vector<float> initial)
      : now_(std::move(initial)), timed_changes_(now_.size()) {}

  const std::vector<float>& now() const { return now_; }

  void add(std::size_t index, float change, std::size_t time) {
    now_[index] += change;
    // The product of two floats is exact in double, so fused or not it rounds alike everywhere.
    const double timed = static_cast<double>(change) * static_cast<float>(time);
    timed_changes_[index] = static_cast<float>(timed_changes_[index] + timed);
  }

  std::vector<float> take_mean(std::size_t time) {
    const auto ticks = static_cast<float>(std::max<std::size_t>(time, 1));
    for (std::size_t i = 0; i < now_.size(); ++i) now_[i] -= timed_changes_[i] / ticks;
    return std::move(now_);
  }

 private:
  std::vector<float> now_;
  std::vector<float> timed_changes_;
};

class Trainer {
 public:
  Trainer(const LabelChain& chain, ChainWeights initial, const PerceptronOptions& options)
      : labels_(chain.labels),
        options_(options),
        decoder_(chain),
        rows_(std::move(initial.rows)),
        steps_(std::move(initial.steps)),
        random_(options.seed) {}

  // std::shuffle differs among standard libraries.
  void shuffle(std::vector<std::size_t>& order) {
    for (std::size_t i = order.size(); i > 1; --i) {
      std::swap(order[i - 1], order[static_cast<std::size_t>(random_() % i)]);
    }
  }

  // Returns the number of labels missed.
  std::size_t learn(const TrainingSequence& whole, std::size_t index) {
    const TrainingSequence& sequence = options_.dropout > 0 ? thin(whole) : whole;
    score_positions(sequence, rows_.now(), labels_, scores_);
    if (!decoder_.decode(scores_, steps_.now(), whole.gold, gold_)) {
      fail(HMM_ERROR_ARGUMENT, "the labels of training sequence ", index, " take a forbidden step");
    }
    for (std::size_t i = 0; i < gold_.size(); ++i) {
      for (const std::uint32_t label : decoder_.labels_of(whole.gold[i])) {
        scores_[i * labels_ + label] -= options_.margin;
      }
    }
    if (!decoder_.decode(scores_, steps_.now(), whole.candidates, rival_)) {
      fail(HMM_ERROR_ARGUMENT, "the candidates of training sequence ", index, " allow no path");
    }
    const std::size_t missed = update_rows(sequence, whole.rate);
    if (missed > 0) update_steps(whole.rate);
    ++time_;
    return missed;
  }

  ChainWeights finish() { return {rows_.take_mean(time_), steps_.take_mean(time_)}; }

 private:
  // One random byte decides each feature.
  const TrainingSequence& thin(const TrainingSequence& whole) {
    const auto threshold = static_cast<std::uint64_t>(options_.dropout * 256);
    thinned_.features.resize(whole.features.size());
    thinned_.feature_ends.clear();
    std::uint64_t bits = 0;
    std::uint32_t kept = 0;
    std::uint32_t f = 0;
    for (const std::uint32_t last : whole.feature_ends) {
      for (; f < last; ++f) {
        bits = f % 8 == 0 ? random_() : bits >> 8;
        thinned_.features[kept] = whole.features[f];
        kept += (bits & 0xFF) >= threshold ? 1 : 0;
      }
      thinned_.feature_ends.push_back(kept);
    }
    return thinned_;
  }

  std::size_t update_rows(const TrainingSequence& sequence, float rate) {
    std::size_t missed = 0;
    for (std::size_t i = 0; i < gold_.size(); ++i) {
      if (gold_[i] == rival_[i]) continue;
      ++missed;
      const std::uint32_t first = i == 0 ? 0 : sequence.feature_ends[i - 1];
      for (std::uint32_t f = first; f < sequence.feature_ends[i]; ++f) {
        const std::size_t row = sequence.features[f] * labels_;
        rows_.add(row + gold_[i], rate, time_);
        rows_.add(row + rival_[i], -rate, time_);
      }
    }
    return missed;
  }

  std::size_t step_into(const std::vector<std::uint32_t>& path, std::size_t i) const {
    return (i == 0 ? labels_ : path[i - 1]) * (labels_ + 1) +
           (i == path.size() ? labels_ : path[i]);
  }

  void update_steps(float rate) {
    for (std::size_t i = 0; i <= gold_.size(); ++i) {
      const std::size_t right = step_into(gold_, i);
      const std::size_t wrong = step_into(rival_, i);
      if (right == wrong) continue;
      steps_.add(right, rate, time_);
      steps_.add(wrong, -rate, time_);
    }
  }

  std::size_t labels_;
  const PerceptronOptions& options_;
  ChainDecoder decoder_;
  AveragedWeights rows_, steps_;
  std::mt19937_64 random_;
  std::size_t time_ = 0;
  TrainingSequence thinned_;
  std::vector<float> scores_;
  std::vector<std::uint32_t> gold_, rival_;
};

}  // namespace

ChainWeights train_perceptron(const LabelChain& chain, std::size_t sequence_count,
                              const SequenceSource& source, ChainWeights initial,
                              const PerceptronOptions& options) {
  initial.steps.resize(step_count(chain));
  Trainer trainer(chain, std::move(initial), options);
  std::vector<std::size_t> order(sequence_count);
  std::iota(order.begin(), order.end(), std::size_t{0});

  for (std::size_t epoch = 0; epoch < options.epochs; ++epoch) {
    trainer.shuffle(order);
    std::size_t positions = 0;
    std::size_t missed = 0;
    std::size_t reported = 0;
    for (std::size_t k = 0; k < sequence_count; ++k) {
      const TrainingSequence& sequence = source(order[k], epoch);
      missed += trainer.learn(sequence, order[k]);
      positions += sequence.gold.size();
      const bool due = positions - reported >= kPositionsPerReport || k + 1 == sequence_count;
      if (!due || !options.progress) continue;
      reported = positions;
      const double of_epoch = static_cast<double>(k + 1) / static_cast<double>(sequence_count);
      options.progress(
          epoch, (static_cast<double>(epoch) + of_epoch) / static_cast<double>(options.epochs),
          static_cast<double>(missed) / static_cast<double>(std::max<std::size_t>(positions, 1)));
    }
  }
  return trainer.finish();
}

std::vector<std::uint32_t> best_labels(const LabelChain& chain, const ChainWeights& weights,
                                       const TrainingSequence& sequence) {
  std::vector<float> scores;
  score_positions(sequence, weights.rows, chain.labels, scores);
  std::vector<std::uint32_t> path;
  if (!ChainDecoder(chain).decode(scores, weights.steps, sequence.candidates, path)) {
    fail(HMM_ERROR_ARGUMENT, "the candidates of a sequence allow no path");
  }
  return path;
}

}  // namespace hmm
