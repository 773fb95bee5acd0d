// The allowed steps of a chain, listed by state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hmm {

// For each state, its edges in rising order of the state at their other end.
class Edges {
 public:
  struct Edge {
    uint32_t other;
    double log_weight;
  };

  // The finite entries in each row of a square matrix.
  Edges(std::span<const double> log_weights, size_t states);

  [[nodiscard]] Edges reversed() const;

  [[nodiscard]] size_t states() const { return offsets_.size() - 1; }
  [[nodiscard]] std::span<const Edge> all() const { return edges_; }
  [[nodiscard]] std::span<const Edge> of(size_t state) const {
    return all().subspan(offsets_[state], offsets_[state + 1] - offsets_[state]);
  }

  // -infinity if there is no such edge.
  [[nodiscard]] double log_weight(size_t state, size_t other) const;

 private:
  Edges() = default;

  std::vector<size_t> offsets_;
  std::vector<Edge> edges_;
};

}  // namespace hmm
