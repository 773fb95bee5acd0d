#include "kernels/second_order.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.h"

namespace hmm {
namespace {

constexpr double kNatsPerUnit = 0.05;

struct RandomCase {
  RandomCase(Random& random, size_t state_count, size_t length)
      : states(state_count),
        histories((states + 1) * (states + 1)),
        steps(histories.size() * (states + 1)),
        scores(length * states) {
    std::iota(histories.begin(), histories.end(), 0U);
    for (int16_t& step : steps) step = static_cast<int16_t>(random.below(100));
    for (int16_t& score : scores) score = static_cast<int16_t>(random.below(100));
  }

  [[nodiscard]] SecondOrderChain chain() const { return {states, histories.data(), steps.data()}; }

  // Negative if the path leaves the beam.
  [[nodiscard]] int total(const std::vector<int32_t>& path, int beam) const {
    int sum = 0;
    size_t a = states;
    size_t b = states;
    for (size_t t = 0; t < path.size(); ++t) {
      const int16_t* row = &scores[t * states];
      if (row[path[t]] < *std::max_element(row, row + states) - beam) return -1;
      sum += chain().after(a, b)[path[t]] + row[path[t]];
      a = std::exchange(b, path[t]);
    }
    return sum + chain().after(a, b)[states];
  }

  size_t states;
  std::vector<uint32_t> histories;
  std::vector<int16_t> steps;
  std::vector<int16_t> scores;
};

bool next_path(std::vector<int32_t>& path, size_t states) {
  for (int32_t& state : path) {
    if (std::cmp_less(++state, states)) return true;
    state = 0;
  }
  return false;
}

void check_against_enumeration(const RandomCase& test, size_t length, int beam) {
  SecondOrderLattice lattice;
  lattice.start(test.chain());
  for (size_t t = 0; t < length; ++t) lattice.add(&test.scores[t * test.states], beam);
  std::vector<int32_t> found(length);
  std::vector<float> confidences(length);
  lattice.finish(found.data());
  lattice.confidences(found.data(), kNatsPerUnit, confidences.data());

  int best = 0;
  double all = 0;
  std::vector<double> agreeing(length);
  std::vector<int32_t> path(length);
  do {
    const int total = test.total(path, beam);
    if (total < 0) continue;
    best = std::max(best, total);
    const double weight = std::exp(total * kNatsPerUnit);
    all += weight;
    for (size_t t = 0; t < length; ++t) agreeing[t] += path[t] == found[t] ? weight : 0;
  } while (next_path(path, test.states));
  CHECK(test.total(found, beam) == best);
  for (size_t t = 0; t < length; ++t) CHECK(confidences[t] == doctest::Approx(agreeing[t] / all));
}

}  // namespace

TEST_CASE("second-order inference agrees with the enumeration of all paths in the beam") {
  Random random(1);
  for (size_t states = 1; states <= 4; ++states) {
    for (size_t length = 1; length <= 6; ++length) {
      for (const int beam : {0, 40, 100}) {
        check_against_enumeration(RandomCase(random, states, length), length, beam);
      }
    }
  }
}

TEST_CASE("of too many candidates, the best are kept") {
  Random random(2);
  RandomCase test(random, 30, 1);
  std::ranges::fill(test.steps, 0);
  std::iota(test.scores.begin(), test.scores.end(), int16_t{0});
  SecondOrderLattice lattice;
  lattice.start(test.chain());
  lattice.add(test.scores.data(), 100);
  int32_t state = 0;
  float confidence = 0;
  lattice.finish(&state);
  lattice.confidences(&state, 0, &confidence);
  CHECK(state == 29);
  CHECK(confidence == doctest::Approx(1.0 / SecondOrderLattice::kMaxCandidates));
}

}  // namespace hmm
