// Every kernel, on every instruction set of this machine, against the plain code.
#include <doctest/doctest.h>

#include <cmath>

#include "oracle/random_chains.h"
#include "support/simd_targets.h"
#include "trellis/forward.h"
#include "trellis/posteriors.h"
#include "trellis/score_rows.h"
#include "trellis/tables.h"
#include "trellis/viterbi.h"

namespace hmm::test {
namespace {

// The plain code's logarithms reach 1e6 with peaked scores, which limits its own posteriors.
constexpr double kClose = 1e-12;
constexpr double kPosteriorsClose = 1e-7;

// Leaves the block's first step as its memo. A wide memo leaves room to keep few blocks.
class Rows final : public ScoreSource {
 public:
  Rows(const Values& scores, size_t states, size_t memo_width = 1)
      : scores_(scores), states_(states), memo_width_(memo_width) {}

  void write_logs(size_t first, size_t steps, double* rows, double* memo) const override {
    pad_rows(scores_.data() + first * states_, states_, steps, states_, rows);
    if (memo != nullptr && steps > 0) *memo = static_cast<double>(first);
  }
  [[nodiscard]] size_t memo_width() const override { return memo_width_; }

 private:
  const Values& scores_;
  size_t states_;
  size_t memo_width_;
};

class CheckingSink final : public PosteriorSink {
 public:
  CheckingSink(Values& table, size_t states) : table_(table.data(), states) {}

  void take(const PosteriorBlock& block) override {
    CHECK(*block.memo == static_cast<double>(block.first));
    steps_taken += block.steps;
    table_.take(block);
  }
  [[nodiscard]] bool wants_memo() const override { return true; }

  size_t steps_taken = 0;

 private:
  PosteriorTable table_;
};

struct Answers {
  Values log_likelihoods, best_scores, posteriors, starts, transitions, ends;
  Path paths;
};

template <class T>
void extend(std::vector<T>& values, const std::vector<T>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

struct Problem {
  PlainChain plain;
  Values scores;
  std::vector<uint64_t> offsets{0};
  Answers expected;

  explicit Problem(PlainChain chain) : plain(std::move(chain)) {
    expected.starts = expected.ends = Values(plain.states);
    expected.transitions.resize(plain.transitions.size());
  }

  void add_sequence(const Values& rows) {
    const PlainAnswers answers = solve_plainly(plain, rows);
    extend(scores, rows);
    offsets.push_back(scores.size() / plain.states);
    expected.log_likelihoods.push_back(answers.log_likelihood);
    expected.best_scores.push_back(answers.best_score);
    extend(expected.posteriors, answers.posteriors);
    extend(expected.paths, answers.best_path);
    for (size_t i = 0; i < answers.counts.size(); ++i) expected.transitions[i] += answers.counts[i];
    for (size_t i = 0; i < plain.states && !rows.empty(); ++i) {
      expected.starts[i] += answers.posteriors[i];
      expected.ends[i] += answers.posteriors[rows.size() - plain.states + i];
    }
  }
};

void check_problem(const Problem& problem, size_t memo_width, TrellisScratch& scratch,
                   double posteriors_close = kPosteriorsClose) {
  const PlainChain& plain = problem.plain;
  const Answers& expected = problem.expected;
  const Chain chain = Chain::from_probabilities(plain.start, plain.transitions, plain.end);
  const Rows rows(problem.scores, plain.states, memo_width);
  const Job job(chain, rows, scratch);
  const Batch batch{problem.offsets.data(), problem.offsets.size() - 1};
  for_each_simd_target([&] {
    Values scores(batch.count);
    forward(job, batch, scores.data());
    CHECK(difference(scores, expected.log_likelihoods) < kClose);

    Path paths(expected.paths.size());
    viterbi(job, batch, paths.data(), scores.data());
    CHECK(difference(scores, expected.best_scores) < kClose);
    CHECK(paths == expected.paths);

    Values table(problem.scores.size());
    Values starts(plain.states);
    Values transitions(plain.transitions.size());
    Values ends(plain.states);
    const ChainCounts counts{starts.data(), transitions.data(), ends.data()};
    CheckingSink sink(table, plain.states);
    posteriors(job, batch, sink, &counts, scores.data());
    CHECK(sink.steps_taken == paths.size());
    CHECK(difference(scores, expected.log_likelihoods) < kClose);
    CHECK(difference(table, expected.posteriors) < posteriors_close);
    CHECK(difference(starts, expected.starts) < posteriors_close);
    CHECK(difference(transitions, expected.transitions) < posteriors_close);
    CHECK(difference(ends, expected.ends) < posteriors_close);
  });
}

TEST_CASE("batches of short sequences agree with the plain code") {
  Random random(2);
  TrellisScratch scratch;
  for (const size_t states : {1, 2, 3, 4, 7, 8, 13, 16, 21, 45, 120}) {
    for (const Topology topology : kTopologies) {
      INFO("states ", states, ", topology ", topology);
      Problem problem(random_chain(states, topology, random.below(2) == 0, random));
      const bool large = states > 40;
      for (size_t i = 0; i < (large ? 7 : 19); ++i) {
        const size_t steps = large ? (i * 3 + 4) % 7 : random.below(25);
        problem.add_sequence(random_scores(states, steps, kContrasts[i % 3], random));
      }
      check_problem(problem, 1, scratch);
    }
  }
}

TEST_CASE("long sequences agree with the plain code, whether their blocks are kept or run again") {
  struct Kind {
    size_t states;
    size_t steps;
    Topology topology;
    Contrast contrast;
  };
  Random random(3);
  TrellisScratch scratch;
  for (const Kind& kind : {Kind{3, 4097, Topology::kFull, Contrast::kMild},
                           {4, 6144, Topology::kWithZeros, Contrast::kRareOutliers},
                           {3, 5000, Topology::kWithTinySteps, Contrast::kRareOutliers},
                           {5, 4200, Topology::kLeftToRight, Contrast::kMild},
                           {4, 4200, Topology::kLeftToRight, Contrast::kWithZeros},
                           {12, 4200, Topology::kBanded, Contrast::kRareOutliers},
                           {64, 1100, Topology::kBanded, Contrast::kMild},
                           {120, 600, Topology::kScattered, Contrast::kPeaked}}) {
    INFO("states ", kind.states, ", topology ", kind.topology);
    Problem problem(random_chain(kind.states, kind.topology, kind.states % 2 == 0, random));
    for (const size_t steps : {size_t{3}, kind.steps, size_t{2}}) {
      problem.add_sequence(random_scores(kind.states, steps, kind.contrast, random));
    }
    check_problem(problem, 1, scratch);
    if (kind.states <= 4) check_problem(problem, 3000, scratch);
  }
}

TEST_CASE("chains that forget slowly, or never, agree with the plain code") {
  Random random(7);
  TrellisScratch scratch;
  for (const double change : {0.2, 0.05, 0.01, 1e-6, 0.0, 1.0}) {
    for (const size_t steps : {390, 1500, 6500}) {
      INFO("change ", change, ", steps ", steps);
      Problem problem(PlainChain{2, {0.1, 0.9}, {1 - change, change, change, 1 - change}});
      Values scores(2 * steps);
      for (double& score : scores) score = -0.1 * random.uniform();
      problem.add_sequence(scores);
      check_problem(problem, 1, scratch, 1e-10);
    }
  }
}

TEST_CASE("Viterbi corrects the blocks whose state only the last step decides") {
  Problem problem(PlainChain{2, {0.5, 0.5}, {1, 0, 0, 1}});
  Values scores;
  for (size_t t = 0; t < 7000; ++t) extend(scores, {0, -0.25});
  extend(scores, {-2000, 0});
  problem.add_sequence(scores);
  CHECK(problem.expected.paths.front() == 1);
  TrellisScratch scratch;
  check_problem(problem, 1, scratch);
}

TEST_CASE("ties go to the lowest state in every kernel") {
  Random random(4);
  TrellisScratch scratch;
  for (const size_t states : {4, 8, 16, 32, 128}) {
    for (const size_t band : {size_t{2}, states}) {
      PlainChain chain{states, Values(states, 1.0 / states), Values(states * states)};
      for (size_t i = 0; i < states * band; ++i) {
        chain.transitions[i / band * states + (i / band + i % band) % states] = 1.0 / band;
      }
      Problem problem(chain);
      for (size_t i = 0; i < 5; ++i) {
        Values scores(4 * states);
        for (double& score : scores) score = -64.0 * static_cast<double>(random.below(2));
        problem.add_sequence(scores);
      }
      check_problem(problem, 1, scratch);
    }
  }
}

TEST_CASE("the tables agree with the plain code") {
  Random random(5);
  TrellisScratch scratch;
  for (const Topology topology : kTopologies) {
    for (const Contrast contrast : kContrasts) {
      const size_t states = topology == Topology::kBanded ? 40 : 2 + random.below(8);
      const Span span{0, topology == Topology::kLeftToRight ? 1100U : 12U};
      const PlainChain plain = random_chain(states, topology, states % 2 == 0, random);
      const Values scores = random_scores(states, span.steps, contrast, random);
      const PlainAnswers expected = solve_plainly(plain, scores);
      const Chain chain = Chain::from_probabilities(plain.start, plain.transitions, plain.end);
      const Rows rows(scores, states);
      const Job job(chain, rows, scratch);
      Values table(scores.size());
      for_each_simd_target([&] {
        viterbi_table(job, span, table.data());
        CHECK(difference(table, expected.viterbi) < kClose);
        forward_table(job, span, table.data());
        CHECK(difference(table, expected.forward) < kClose);
        backward_table(job, span, table.data());
        CHECK(difference(table, expected.backward) < kClose);
      });
    }
  }
}

TEST_CASE("sparse chains take the sparse kernels") {
  Random random(6);
  const auto chain_of = [&](size_t states, Topology topology) {
    const PlainChain plain = random_chain(states, topology, false, random);
    return Chain::from_probabilities(plain.start, plain.transitions, plain.end);
  };
  const Chain banded = chain_of(400, Topology::kBanded);
  CHECK(banded.sparse_for_sums());
  CHECK(banded.sparse_for_viterbi());
  CHECK(banded.incoming_terms().count() < 4 * 400 / 8);
  const Chain scattered = chain_of(400, Topology::kScattered);
  CHECK(scattered.sparse_for_sums());
  CHECK(scattered.incoming_terms().count() <= scattered.outgoing().all().size());
  CHECK_FALSE(chain_of(64, Topology::kWithZeros).sparse_for_sums());
}

TEST_CASE("weights that are not probabilities give the posteriors of their proportions") {
  const Values start = {900, 900};
  const Values transitions = {5000, 5000 + std::log(3.0), -4000, 5000};
  const Chain chain = Chain::from_log_weights(start, transitions, {});
  const float scores[] = {0, 0, 99, 0, 0, 99};
  TrellisScratch scratch;
  Values table(4);
  posterior_rows(chain, scores, 3, 2, table.data(), scratch);
  CHECK(difference(table, {0.8, 0.2, 0.2, 0.8}) < 1e-11);
}

}  // namespace
}  // namespace hmm::test
