#include "text/segmenter_training/word_classes.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <tuple>

namespace hmm {
namespace {

constexpr size_t kDimensions = std::tuple_size_v<SpanScores>;
using Vector = std::array<double, kDimensions>;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// A range of the list of words.
struct Cell {
  size_t begin = 0;
  size_t end = 0;
  Vector mean{};
  double error = 0;

  bool operator<(const Cell& other) const {
    return std::tie(error, begin) < std::tie(other.error, other.begin);
  }
};

class Splitter {
 public:
  Splitter(std::span<const SpanScores> words, std::span<const double> weights)
      : words_(words), weights_(weights), order_(words.size()) {
    std::iota(order_.begin(), order_.end(), size_t{0});
  }

  [[nodiscard]] std::span<const size_t> members(const Cell& cell) const {
    return std::span(order_).subspan(cell.begin, cell.end - cell.begin);
  }

  // Measured from one member, so that equal rows give their own value and no error, exactly.
  [[nodiscard]] Cell measure(size_t begin, size_t end) const {
    Cell cell{begin, end};
    std::ranges::copy(words_[order_[begin]], cell.mean.begin());
    Vector shift{};
    double total = 0;
    for (const size_t word : members(cell)) {
      const Vector offset = from_mean(word, cell);
      for (size_t d = 0; d < kDimensions; ++d) shift[d] += weights_[word] * offset[d];
      total += weights_[word];
    }
    for (size_t d = 0; d < kDimensions; ++d) cell.mean[d] += shift[d] / total;
    for (const size_t word : members(cell)) {
      const Vector offset = from_mean(word, cell);
      cell.error += weights_[word] * dot(offset, offset);
    }
    return cell;
  }

  // Parts the cell at its mean, across the direction in which it is widest.
  size_t split(const Cell& cell) {
    const Vector axis = principal_axis(cell);
    const auto middle =
        std::stable_partition(order_.begin() + static_cast<std::ptrdiff_t>(cell.begin),
                              order_.begin() + static_cast<std::ptrdiff_t>(cell.end),
                              [&](size_t word) { return dot(from_mean(word, cell), axis) > 0; });
    return std::clamp(static_cast<size_t>(middle - order_.begin()), cell.begin + 1, cell.end - 1);
  }

 private:
  [[nodiscard]] Vector from_mean(size_t word, const Cell& cell) const {
    Vector offset;
    for (size_t d = 0; d < kDimensions; ++d) offset[d] = words_[word][d] - cell.mean[d];
    return offset;
  }

  // A few steps of the power method, from the member farthest out.
  [[nodiscard]] Vector principal_axis(const Cell& cell) const {
    constexpr int kSteps = 3;
    const auto distance = [&](size_t word) {
      const Vector offset = from_mean(word, cell);
      return dot(offset, offset);
    };
    Vector axis = from_mean(std::ranges::max(members(cell), {}, distance), cell);
    for (int step = 0; step < kSteps; ++step) {
      Vector next{};
      for (const size_t word : members(cell)) {
        const Vector offset = from_mean(word, cell);
        const double pull = weights_[word] * dot(offset, axis);
        for (size_t d = 0; d < kDimensions; ++d) next[d] += pull * offset[d];
      }
      axis = next;
    }
    return axis;
  }

  std::span<const SpanScores> words_;
  std::span<const double> weights_;
  std::vector<size_t> order_;
};

}  // namespace

WordClasses classify_words(std::span<const SpanScores> words, std::span<const double> weights,
                           size_t limit) {
  if (words.empty()) return {};
  Splitter splitter(words, weights);
  std::priority_queue<Cell> cells;
  cells.push(splitter.measure(0, words.size()));
  while (cells.size() < limit && cells.top().error > 0) {
    const Cell worst = cells.top();
    cells.pop();
    const size_t middle = splitter.split(worst);
    cells.push(splitter.measure(worst.begin, middle));
    cells.push(splitter.measure(middle, worst.end));
  }

  WordClasses classes{.class_of = std::vector<uint16_t>(words.size())};
  for (; !cells.empty(); cells.pop()) {
    for (const size_t word : splitter.members(cells.top())) {
      classes.class_of[word] = static_cast<uint16_t>(classes.means.size());
    }
    std::ranges::transform(cells.top().mean, classes.means.emplace_back().begin(),
                           [](double mean) { return static_cast<int32_t>(std::lround(mean)); });
  }
  return classes;
}

}  // namespace hmm
