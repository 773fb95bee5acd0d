#include "oracle/plain_hmm.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hmm::test {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double add_logs(double a, double b) {
  const double high = a > b ? a : b;
  const double low = a > b ? b : a;
  return low == -kInfinity ? high : high + std::log1p(std::exp(low - high));
}

double log_end(const PlainChain& chain, size_t state) {
  return chain.end.empty() ? 0 : std::log(chain.end[state]);
}

struct Step {
  size_t from;
  size_t to;
  double log;
};

std::vector<Step> allowed_steps(const PlainChain& chain) {
  std::vector<Step> steps;
  for (size_t i = 0; i < chain.transitions.size(); ++i) {
    if (chain.transitions[i] == 0) continue;
    steps.push_back({i / chain.states, i % chain.states, std::log(chain.transitions[i])});
  }
  return steps;
}

void run_forward(const PlainChain& chain, const Values& scores, PlainAnswers& answers) {
  const size_t n = chain.states;
  const size_t steps = scores.size() / n;
  const std::vector<Step> allowed = allowed_steps(chain);
  answers.forward = answers.viterbi = Values(scores.size(), -kInfinity);
  double* alpha = answers.forward.data();
  double* delta = answers.viterbi.data();
  std::vector<size_t> came_from(scores.size());
  for (size_t j = 0; j < n; ++j) alpha[j] = delta[j] = std::log(chain.start[j]) + scores[j];
  for (size_t row = n; row < scores.size(); row += n) {
    for (const auto& [i, j, log] : allowed) {
      alpha[row + j] = add_logs(alpha[row + j], alpha[row - n + i] + log);
      if (delta[row - n + i] + log <= delta[row + j]) continue;
      delta[row + j] = delta[row - n + i] + log;
      came_from[row + j] = i;
    }
    for (size_t j = row; j < row + n; ++j) {
      alpha[j] += scores[j];
      delta[j] += scores[j];
    }
  }
  answers.log_likelihood = answers.best_score = -kInfinity;
  size_t state = 0;
  for (size_t j = 0, last = scores.size() - n; j < n; ++j) {
    answers.log_likelihood = add_logs(answers.log_likelihood, alpha[last + j] + log_end(chain, j));
    if (delta[last + j] + log_end(chain, j) <= answers.best_score) continue;
    answers.best_score = delta[last + j] + log_end(chain, j);
    state = j;
  }
  answers.best_path.assign(steps, -1);
  for (size_t t = steps; answers.best_score > -kInfinity && t-- > 0;) {
    answers.best_path[t] = static_cast<int32_t>(state);
    state = came_from[t * n + state];
  }
}

void run_backward(const PlainChain& chain, const Values& scores, PlainAnswers& answers) {
  const size_t n = chain.states;
  const std::vector<Step> allowed = allowed_steps(chain);
  const double total = answers.log_likelihood == -kInfinity ? kInfinity : answers.log_likelihood;
  answers.backward.assign(scores.size(), -kInfinity);
  const double* alpha = answers.forward.data();
  double* beta = answers.backward.data();
  for (size_t j = 0; j < n; ++j) beta[scores.size() - n + j] = log_end(chain, j);
  for (size_t row = scores.size() - n; row > 0; row -= n) {
    for (const auto& [i, j, log] : allowed) {
      const double onward = log + scores[row + j] + beta[row + j];
      beta[row - n + i] = add_logs(beta[row - n + i], onward);
      answers.counts[i * n + j] += std::exp(alpha[row - n + i] + onward - total);
    }
  }
  for (size_t i = 0; i < scores.size(); ++i) {
    answers.posteriors.push_back(std::exp(alpha[i] + beta[i] - total));
  }
}

}  // namespace

PlainAnswers solve_plainly(const PlainChain& chain, const Values& scores) {
  PlainAnswers answers;
  answers.counts.resize(chain.transitions.size());
  if (scores.empty()) return answers;
  run_forward(chain, scores, answers);
  run_backward(chain, scores, answers);
  return answers;
}

double score_of_path(const PlainChain& chain, const Values& scores, const Path& path) {
  double score = std::log(chain.start[path.front()]) + log_end(chain, path.back());
  for (size_t t = 0; t < path.size(); ++t) {
    if (t > 0) score += std::log(chain.transitions[path[t - 1] * chain.states + path[t]]);
    score += scores[t * chain.states + path[t]];
  }
  return score;
}

std::vector<ScoredPath> enumerate_paths(const PlainChain& chain, const Values& scores) {
  std::vector<ScoredPath> found;
  Path path(scores.size() / chain.states);
  for (size_t carried = 0; carried < path.size();) {
    const double score = score_of_path(chain, scores, path);
    if (score > -kInfinity) found.push_back({path, score});
    for (carried = 0; carried < path.size(); ++carried) {
      path[carried] = (path[carried] + 1) % static_cast<int32_t>(chain.states);
      if (path[carried] != 0) break;
    }
  }
  std::ranges::stable_sort(found, std::greater(), &ScoredPath::score);
  return found;
}

double difference(double a, double b) {
  if (a == b) return 0;
  if (!std::isfinite(a) || !std::isfinite(b)) return kInfinity;
  return std::abs(a - b) / std::fmax(1.0, std::abs(a));
}

double difference(const Values& a, const Values& b) {
  if (a.size() != b.size()) return kInfinity;
  double largest = 0;
  for (size_t i = 0; i < a.size(); ++i) largest = std::fmax(largest, difference(a[i], b[i]));
  return largest;
}

}  // namespace hmm::test
