#include "kernels/terms.h"

#include <utility>

#include "kernels/rows.h"
#include "kernels/wide_number.h"

namespace hmm {
namespace {

// A group's edges, from which terms are taken until none is left.
class GroupEdges {
 public:
  GroupEdges(const Edges& edges, size_t first, size_t width, size_t stride)
      : width_(width), stride_(stride), weights_(width * stride, kLogZero) {
    for (size_t lane = 0; lane < width && first + lane < edges.states(); ++lane) {
      for (const auto& edge : edges.of(first + lane)) at(lane, edge.other) = edge.log_weight;
    }
  }

  // Takes each term that has `least` edges or more. `slope` is 1 for diagonals, 0 for columns.
  void take(size_t slope, size_t least, std::vector<uint32_t>& others,
            AlignedVector<double>& log_weights) {
    for (uint32_t other = 0; other + slope * (width_ - 1) < stride_; ++other) {
      size_t count = 0;
      for (size_t lane = 0; lane < width_; ++lane) {
        count += at(lane, other + slope * lane) != kLogZero ? 1 : 0;
      }
      if (count < least) continue;
      others.push_back(other);
      for (size_t lane = 0; lane < width_; ++lane) {
        log_weights.push_back(std::exchange(at(lane, other + slope * lane), kLogZero));
      }
    }
  }

 private:
  double& at(size_t lane, size_t other) { return weights_[other * width_ + lane]; }

  size_t width_;
  size_t stride_;
  std::vector<double> weights_;
};

// A diagonal is taken if it has this many edges; kNoDiagonals is more than any has.
constexpr size_t kWorthADiagonal = 3;
constexpr size_t kNoDiagonals = 9;

size_t count_terms(GroupEdges group, size_t least_diagonal) {
  std::vector<uint32_t> others;
  AlignedVector<double> log_weights;
  group.take(1, least_diagonal, others, log_weights);
  group.take(0, 1, others, log_weights);
  return others.size();
}

}  // namespace

Terms::Terms(const Edges& edges)
    : stride(row_stride(edges.states())), width(std::min<size_t>(stride, 8)) {
  if (!take_lookups(edges)) take_groups(edges);
  weights.resize(2 * log_weights.size());
  for (size_t i = 0; i < log_weights.size(); ++i) {
    WideNumber::from_log(log_weights[i]).store(&weights[i / width * 2 * width], width, i % width);
  }
}

bool Terms::take_lookups(const Edges& edges) {
  size_t degree = 0;
  for (size_t state = 0; state < edges.states(); ++state)
    degree = std::max(degree, edges.of(state).size());
  if (stride > width || 2 * degree > width) return false;
  groups.push_back({0, degree, degree});
  others.resize(degree);
  lookups.resize(degree * width);
  log_weights.resize(degree * width, kLogZero);
  for (size_t state = 0; state < edges.states(); ++state) {
    size_t place = state;
    for (const auto& edge : edges.of(state)) {
      lookups[place] = edge.other;
      log_weights[place] = edge.log_weight;
      place += width;
    }
  }
  return true;
}

void Terms::take_groups(const Edges& edges) {
  for (size_t first = 0; first < stride; first += width) {
    GroupEdges left(edges, first, width, stride);
    Group& group = groups.emplace_back();
    group.diagonals = count();
    if (count_terms(left, kWorthADiagonal) < count_terms(left, kNoDiagonals)) {
      left.take(1, kWorthADiagonal, others, log_weights);
    }
    group.columns = count();
    left.take(0, 1, others, log_weights);
    group.end = count();
  }
}

void Terms::add_to_matrix(const double* values, size_t states, double* matrix) const {
  for (size_t g = 0; g < groups.size(); ++g) {
    for (size_t term = groups[g].diagonals; term < groups[g].end; ++term) {
      const size_t slope = term < groups[g].columns ? 1 : 0;
      for (size_t lane = 0; lane < width; ++lane) {
        const size_t place = term * width + lane;
        if (log_weights[place] == kLogZero) continue;
        const size_t other =
            lookups.empty() ? others[term] + slope * lane : static_cast<size_t>(lookups[place]);
        matrix[(g * width + lane) * states + other] += values[place];
      }
    }
  }
}

}  // namespace hmm
