#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace hmm {

// Names the labels that a position may take: below the number of labels, that label alone; from
// there on, an entry of LabelChain::label_sets.
using LabelChoice = std::uint32_t;
inline constexpr LabelChoice kAnyLabel = UINT32_MAX;

// A first-order chain. In a table of steps, [from * (labels + 1) + to], the index `labels` stands
// for the edge of the sequence: its row holds the starts and its column the ends.
struct LabelChain {
  std::size_t labels = 0;
  std::vector<std::uint8_t> allowed_steps;  // empty: all
  std::vector<std::vector<std::uint32_t>> label_sets;
};

// A labelled sequence. Each position has a few features, each the index of a row of weights.
struct TrainingSequence {
  std::vector<std::uint32_t> features;
  std::vector<std::uint32_t> feature_ends;  // for each position, where its features stop
  std::vector<LabelChoice> gold;            // where it is a set, the best-scoring member is right
  std::vector<LabelChoice> candidates;      // what the decoder may choose; empty: anything
  float rate = 1;                           // the size of an update

  void end_position(LabelChoice label) {
    feature_ends.push_back(static_cast<std::uint32_t>(features.size()));
    gold.push_back(label);
  }
};

struct ChainWeights {
  std::vector<float> rows;   // [feature * labels + label]
  std::vector<float> steps;  // a table of steps
};

struct PerceptronOptions {
  std::size_t epochs = 10;
  float margin = 0;   // by how much, for each wrong label, the gold path must beat another
  float dropout = 0;  // the chance that one occurrence of a feature is hidden in one epoch
  std::uint64_t seed = 0;
  // Called every few thousand positions with the share of the work done and the share of labels
  // missed so far in this epoch. It cancels by throwing.
  std::function<void(std::size_t epoch, double done, double error_rate)> progress;
};

// Gives the sequence of an index. It may be rebuilt for each call, and must last until the next.
using SequenceSource = std::function<const TrainingSequence&(std::size_t index, std::size_t epoch)>;

// The averaged structured perceptron with a margin (Collins 2002). `initial` has a row for each
// feature, zeros for a cold start; its steps may be empty. A sequence whose gold labels take a
// forbidden step is refused. The same arguments give the same weights.
ChainWeights train_perceptron(const LabelChain& chain, std::size_t sequence_count,
                              const SequenceSource& source, ChainWeights initial,
                              const PerceptronOptions& options);

// The best labels for a sequence's features and candidates; `gold` is not read.
std::vector<std::uint32_t> best_labels(const LabelChain& chain, const ChainWeights& weights,
                                       const TrainingSequence& sequence);

}  // namespace hmm
