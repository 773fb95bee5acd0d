#include "train/perceptron.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <random>

#include "support/errors.h"

namespace hmm {
namespace {

using Path = std::vector<uint32_t>;

// The score of a path by the definition, or -infinity.
double score_of(const LabelChain& chain, const ChainWeights& weights,
                const TrainingSequence& sequence, const Path& path) {
  double score = 0;
  for (size_t i = 0; i <= path.size(); ++i) {
    const size_t to = i < path.size() ? path[i] : chain.labels;
    const size_t step = (i > 0 ? path[i - 1] : chain.labels) * (chain.labels + 1) + to;
    if (chain.allowed_steps[step] == 0) return -std::numeric_limits<double>::infinity();
    score += weights.steps[step];
    if (i == path.size()) break;
    for (size_t f = i > 0 ? sequence.feature_ends[i - 1] : 0; f < sequence.feature_ends[i]; ++f) {
      score += weights.rows[sequence.features[f] * chain.labels + to];
    }
  }
  return score;
}

bool advance(Path& path, size_t labels) {
  return std::ranges::any_of(path, [&](uint32_t& label) {
    label = static_cast<uint32_t>((label + 1) % labels);
    return label != 0;
  });
}

// Position i has the one feature features[i].
TrainingSequence sequence_of(const Path& features, const Path& gold) {
  TrainingSequence sequence;
  for (size_t i = 0; i < features.size(); ++i) {
    sequence.features.push_back(features[i]);
    sequence.end_position(gold[i]);
  }
  return sequence;
}

ChainWeights train(const LabelChain& chain, const std::vector<TrainingSequence>& corpus,
                   const PerceptronOptions& options, ChainWeights initial = {}) {
  constexpr size_t kFeatures = 4;
  initial.rows.resize(kFeatures * chain.labels);
  const auto source = [&](size_t index, size_t /*epoch*/) -> auto& { return corpus[index]; };
  return train_perceptron(chain, corpus.size(), source, std::move(initial), options);
}

TEST_CASE("the best labels score as the best of all paths") {
  std::mt19937 random(1);
  const auto draw = [&](size_t limit) { return static_cast<uint32_t>(random() % limit); };
  for (int round = 0; round < 200; ++round) {
    LabelChain chain{.labels = 1 + draw(6)};
    ChainWeights weights;
    for (size_t step = 0; step < (chain.labels + 1) * (chain.labels + 1); ++step) {
      chain.allowed_steps.push_back(draw(4) > 0 ? 1 : 0);
      weights.steps.push_back(static_cast<float>(draw(50)));
    }
    for (size_t i = 0; i < 5 * chain.labels; ++i)
      weights.rows.push_back(static_cast<float>(draw(50)));
    TrainingSequence sequence;
    Path path(1 + draw(4));
    for (size_t i = 0; i < path.size(); ++i) {
      for (uint32_t left = draw(4); left > 0; --left) sequence.features.push_back(draw(5));
      sequence.end_position(0);
    }

    double best = score_of(chain, weights, sequence, path);
    while (advance(path, chain.labels)) {
      best = std::max(best, score_of(chain, weights, sequence, path));
    }
    if (best >= 0) {
      CHECK(score_of(chain, weights, sequence, best_labels(chain, weights, sequence)) == best);
    } else {
      test::check_fails(HMM_ERROR_ARGUMENT, "no path",
                        [&] { best_labels(chain, weights, sequence); });
    }
  }
}

TEST_CASE("the weights are the mean over time, and updates stop at the margin") {
  // An update moves the feature, the start and the end apart by 2 each: 6, then 12, is past 7.
  const ChainWeights weights =
      train({.labels = 2}, {sequence_of({0}, {1})}, {.epochs = 4, .margin = 7});
  const float mean = (1 + 2 + 2 + 2) / 4.0F;
  CHECK(weights.rows[1] == mean);
  CHECK(weights.rows[0] == -mean);
  CHECK(weights.steps[2 * 3 + 1] == mean);
}

TEST_CASE("steps decide where features cannot") {
  const LabelChain chain{.labels = 5};
  const std::vector corpus{sequence_of({0, 2, 2}, {0, 1, 1}), sequence_of({1, 2, 2}, {3, 4, 4})};
  const ChainWeights weights = train(chain, corpus, {.epochs = 20, .margin = 2});
  CHECK(best_labels(chain, weights, sequence_of({1, 2, 2, 2}, Path(4))) == Path{3, 4, 4, 4});
  CHECK(best_labels(chain, weights, sequence_of({0, 2}, Path(2))) == Path{0, 1});
}

TEST_CASE("two sets of gold labels teach the label that they share") {
  const LabelChain chain{.labels = 3, .label_sets = {{0, 2}, {1, 2}}};
  const std::vector corpus{sequence_of({0}, {3}), sequence_of({0}, {4})};
  const ChainWeights weights = train(chain, corpus, {.epochs = 20, .margin = 1});
  TrainingSequence probe = sequence_of({0}, {0});
  CHECK(best_labels(chain, weights, probe) == Path{2});
  probe.candidates = {1};
  CHECK(best_labels(chain, weights, probe) == Path{1});
}

TEST_CASE("a warm start that makes no mistake is left alone") {
  const ChainWeights initial{{0, 5, 7, 0, 0, 0, 0, 0}, std::vector<float>(9)};
  const ChainWeights weights = train({.labels = 2}, {sequence_of({0, 1}, {1, 0})}, {}, initial);
  CHECK(weights.rows == initial.rows);
  CHECK(weights.steps == initial.steps);
}

TEST_CASE("the seed alone decides order and dropout") {
  const std::vector corpus{sequence_of({0, 1, 2}, {0, 1, 0}), sequence_of({1, 1, 3}, {0, 1, 1}),
                           sequence_of({2, 3}, {1, 0})};
  const auto rows = [&](uint64_t seed) {
    return train({.labels = 2}, corpus, {.margin = 9, .dropout = 0.3F, .seed = seed}).rows;
  };
  CHECK(rows(7) == rows(7));
  CHECK(rows(7) != rows(8));
}

TEST_CASE("progress ends at 1, and can cancel") {
  const std::vector corpus{sequence_of({0}, {1})};
  std::vector<double> done;
  PerceptronOptions options{.epochs = 2};
  options.progress = [&](size_t /*epoch*/, double share, double /*errors*/) {
    done.push_back(share);
  };
  train({.labels = 2}, corpus, options);
  CHECK(done == std::vector{0.5, 1.0});
  options.progress = [](auto... /*ignored*/) { fail(HMM_ERROR_CANCELLED, "stop"); };
  test::check_fails(HMM_ERROR_CANCELLED, "stop", [&] { train({.labels = 2}, corpus, options); });
}

TEST_CASE("gold labels that take a forbidden step are refused") {
  const LabelChain chain{.labels = 2, .allowed_steps = {1, 0, 1, 1, 1, 1, 1, 1, 1}};
  test::check_fails(HMM_ERROR_ARGUMENT, "forbidden step",
                    [&] { train(chain, {sequence_of({0, 0}, {0, 1})}, {}); });
}

}  // namespace
}  // namespace hmm
