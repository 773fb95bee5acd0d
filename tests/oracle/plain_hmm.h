// The textbook algorithms in logarithms, sharing no code with the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hmm::test {

using Values = std::vector<double>;
using Path = std::vector<int32_t>;

// Probabilities. `end` is empty if the chain may stop anywhere.
struct PlainChain {
  size_t states = 0;
  Values start;
  Values transitions;
  Values end;
};

// All that the algorithms give for one sequence; tables are steps x states.
struct PlainAnswers {
  double log_likelihood = 0;
  double best_score = 0;
  Path best_path;
  Values viterbi, forward, backward;
  Values posteriors;  // 0 if the sequence is impossible
  Values counts;      // of transitions
};

// `scores` is steps x states: log P(observation | state).
PlainAnswers solve_plainly(const PlainChain& chain, const Values& scores);

double score_of_path(const PlainChain& chain, const Values& scores, const Path& path);

struct ScoredPath {
  Path path;
  double score = 0;
};

// Each possible path, best first.
std::vector<ScoredPath> enumerate_paths(const PlainChain& chain, const Values& scores);

// The largest difference, relative to the values where they pass 1. Equal infinities differ by 0;
// NaN, and sizes that differ, by infinity.
double difference(double a, double b);
double difference(const Values& a, const Values& b);

}  // namespace hmm::test
