// Inference for a second-order chain, over a few candidate states at each step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hmm {

// The index `states` is the edge: it stands twice before a sequence and once after it.
struct SecondOrderChain {
  size_t states = 0;
  const uint32_t* histories = nullptr;  // [a * (states + 1) + b]: which row follows a, b
  const int16_t* rows = nullptr;        // states + 1 scores each

  [[nodiscard]] const int16_t* after(size_t a, size_t b) const {
    return rows + size_t{histories[a * (states + 1) + b]} * (states + 1);
  }
};

// Its buffers only grow, so a warm lattice allocates nothing.
class SecondOrderLattice {
 public:
  static constexpr size_t kMaxCandidates = 12;

  void start(const SecondOrderChain& chain);

  // Adds a step. Its candidates are the best states of `scores`, no more than `beam` below the top.
  void add(const int16_t* scores, int beam);

  // Ends the sequence, and writes a state for each step. Ties go to the lowest state.
  void finish(int32_t* path);

  // After finish(): the posterior probability of each state of its path.
  void confidences(const int32_t* path, double nats_per_unit, float* out);

 private:
  struct Candidate {
    uint16_t state;
    int16_t score;
  };
  // A column has a cell for each pair of a candidate of the column before and one of its own.
  struct Column {
    size_t first_candidate;
    size_t first_cell;
  };

  [[nodiscard]] std::span<const Candidate> candidates(size_t column) const;
  void close_column();
  void add_edge();
  template <class Visit>
  void for_each_step(size_t column, const Visit& visit) const;

  SecondOrderChain chain_;
  std::vector<Candidate> candidates_;
  std::vector<Column> columns_;  // with one more, which is still open
  std::vector<int64_t> best_;
  std::vector<size_t> origins_;
  std::vector<double> forward_;
  std::vector<double> backward_;
};

}  // namespace hmm
