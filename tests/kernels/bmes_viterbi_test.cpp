#include "kernels/bmes_viterbi.h"

#include <doctest/doctest.h>

#include <array>
#include <vector>

#include "base/random.h"
#include "support/simd_targets.h"

namespace hmm {
namespace {

struct Path {
  int64_t score = INT64_MIN / 2;
  std::vector<bool> ends;
};

// Keeps a whole path for each choice of the last two gaps.
Path plain_best_path(const std::vector<ScorePair>& scores, size_t steps, BmesChain chain) {
  std::array<std::array<Path, 2>, 2> paths;
  paths[1][1].score = 0;
  for (size_t step = 0; step <= steps; ++step) {
    const ScorePair gains = step < steps ? scores[step] - kScoreBias : 0;
    std::array<std::array<Path, 2>, 2> next;
    for (unsigned gaps = 0; gaps < 8; ++gaps) {
      const unsigned earlier = gaps >> 2;
      const unsigned before = (gaps >> 1) & 1;
      const unsigned after = gaps & 1;
      Path path = paths[earlier][before];
      if (before != 0) path.score += cut_score(gains) + (after != 0 ? alone_score(gains) : 0);
      if ((earlier & after) != 0) {
        path.score += before != 0 ? chain.single_to_single : chain.begin_to_end;
      }
      path.ends.push_back(after != 0);
      if (path.score >= next[before][after].score) next[before][after] = path;
    }
    paths = next;
  }
  paths[1][1].ends.pop_back();
  return paths[1][1];
}

TEST_CASE("the two lanes find the plain algorithm's path and score, at every length, with ties") {
  Random random(1);
  for (const int largest : {1, 5000}) {
    const auto weight = [&] {
      return static_cast<int32_t>(random.uniform() * (2 * largest + 1)) - largest;
    };
    for (size_t steps = 1; steps <= 8 * kBmesChunk + 3; ++steps) {
      std::vector<ScorePair> scores(steps + 1);
      for (ScorePair& pair : scores) pair = score_pair(weight(), weight()) + kScoreBias;
      const BmesChain chain{weight(), weight()};
      const Path wanted = plain_best_path(scores, steps, chain);
      std::vector<uint64_t> wanted_ends((steps + 63) / 64);
      for (size_t i = 0; i < steps; ++i)
        wanted_ends[i / 64] |= uint64_t{wanted.ends[i]} << (i % 64);
      test::for_each_simd_target([&] {
        INFO("steps: ", steps);
        std::vector<BmesPaths> paths(bmes_chunks(steps));
        std::vector<uint64_t> ends(wanted_ends.size() + 1, ~uint64_t{0});
        REQUIRE(bmes_viterbi(scores.data(), steps, chain, paths.data(), ends.data()) ==
                wanted.score);
        ends.pop_back();
        REQUIRE(ends == wanted_ends);
      });
    }
  }
}

}  // namespace
}  // namespace hmm
