#include "kernels/second_order.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

namespace hmm {
namespace {

constexpr size_t kLeadingEdges = 2;

void normalise(std::span<double> values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  for (double& value : values) value /= sum;
}

}  // namespace

std::span<const SecondOrderLattice::Candidate> SecondOrderLattice::candidates(size_t column) const {
  const size_t first = columns_[column].first_candidate;
  return {&candidates_[first], columns_[column + 1].first_candidate - first};
}

// Calls visit(cell of a, b; cell of b, c; score of c after a, b) for the candidates c of `column`.
template <class Visit>
void SecondOrderLattice::for_each_step(size_t column, const Visit& visit) const {
  const auto firsts = candidates(column - 2);
  const auto seconds = candidates(column - 1);
  const auto thirds = candidates(column);
  size_t from = columns_[column - 1].first_cell;
  for (const Candidate& a : firsts) {
    size_t to = columns_[column].first_cell;
    for (const Candidate& b : seconds) {
      const int16_t* row = chain_.after(a.state, b.state);
      for (const Candidate& c : thirds) visit(from, to++, row[c.state] + c.score);
      ++from;
    }
  }
}

void SecondOrderLattice::close_column() {
  const size_t column = columns_.size() - 1;
  const size_t own = candidates_.size() - columns_[column].first_candidate;
  const size_t before = column == 0 ? 1 : candidates(column - 1).size();
  columns_.push_back({candidates_.size(), columns_[column].first_cell + before * own});
}

void SecondOrderLattice::add_edge() {
  candidates_.push_back({static_cast<uint16_t>(chain_.states), 0});
  close_column();
}

void SecondOrderLattice::start(const SecondOrderChain& chain) {
  chain_ = chain;
  candidates_.clear();
  columns_.assign(1, {0, 0});
  for (size_t i = 0; i < kLeadingEdges; ++i) add_edge();
}

void SecondOrderLattice::add(const int16_t* scores, int beam) {
  const int floor = *std::max_element(scores, scores + chain_.states) - beam;
  const size_t first = candidates_.size();
  for (size_t state = 0; state < chain_.states; ++state) {
    if (scores[state] >= floor)
      candidates_.push_back({static_cast<uint16_t>(state), scores[state]});
  }
  if (const auto own = std::span(candidates_).subspan(first); own.size() > kMaxCandidates) {
    std::ranges::sort(own, {}, [](Candidate c) { return std::tuple(-c.score, c.state); });
    std::ranges::sort(own.first(kMaxCandidates), {}, &Candidate::state);
    candidates_.resize(first + kMaxCandidates);
  }
  close_column();
}

// best(b, c) = max over a of best(a, b) + step(c | a, b) + score(c)
void SecondOrderLattice::finish(int32_t* path) {
  add_edge();
  const size_t last = columns_.size() - 2;
  best_.assign(columns_.back().first_cell, std::numeric_limits<int64_t>::min());
  origins_.resize(best_.size());
  best_[columns_[kLeadingEdges - 1].first_cell] = 0;
  for (size_t column = kLeadingEdges; column <= last; ++column) {
    for_each_step(column, [&](size_t from, size_t to, int score) {
      if (best_[from] + score <= best_[to]) return;
      best_[to] = best_[from] + score;
      origins_[to] = from;
    });
  }
  const auto ends = std::span(best_).subspan(columns_[last].first_cell);
  auto cell = static_cast<size_t>(&*std::ranges::max_element(ends) - best_.data());
  for (size_t column = last - 1; column >= kLeadingEdges; --column) {
    cell = origins_[cell];
    const auto own = candidates(column);
    path[column - kLeadingEdges] = own[(cell - columns_[column].first_cell) % own.size()].state;
  }
}

void SecondOrderLattice::confidences(const int32_t* path, double nats_per_unit, float* out) {
  const size_t last = columns_.size() - 2;
  const auto cells = [&](std::vector<double>& table, size_t column) {
    const size_t first = columns_[column].first_cell;
    return std::span(table).subspan(first, columns_[column + 1].first_cell - first);
  };
  // The bound keeps every product finite and above zero; no trained model comes near it.
  const auto weight = [&](int score) {
    return std::exp(std::clamp(score * nats_per_unit, -60.0, 60.0));
  };
  forward_.assign(best_.size(), 0);
  backward_.assign(best_.size(), 0);
  cells(forward_, kLeadingEdges - 1)[0] = 1;
  for (size_t column = kLeadingEdges; column < last; ++column) {
    for_each_step(column, [&](size_t from, size_t to, int score) {
      forward_[to] += forward_[from] * weight(score);
    });
    normalise(cells(forward_, column));
  }
  std::ranges::fill(cells(backward_, last), 1);
  for (size_t column = last - 1; column >= kLeadingEdges; --column) {
    for_each_step(column + 1, [&](size_t from, size_t to, int score) {
      backward_[from] += backward_[to] * weight(score);
    });
    const auto alphas = cells(forward_, column);
    const auto betas = cells(backward_, column);
    normalise(betas);
    const auto own = candidates(column);
    double chosen = 0;
    double total = 0;
    for (size_t cell = 0; cell < alphas.size(); ++cell) {
      const double share = alphas[cell] * betas[cell];
      total += share;
      if (own[cell % own.size()].state == path[column - kLeadingEdges]) chosen += share;
    }
    out[column - kLeadingEdges] = static_cast<float>(chosen / total);
  }
}

}  // namespace hmm
