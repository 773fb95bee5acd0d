#include "kernels/tag_viterbi.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "base/random.h"
#include "support/simd_targets.h"
#include "trellis/score_rows.h"
#include "trellis/viterbi.h"

namespace hmm {
namespace {

int between(Random& random, int bound) {
  return static_cast<int>(random.below(2 * bound + 1)) - bound;
}

class TagScores final : public ScoreSource {
 public:
  TagScores(const AlignedVector<int16_t>& scores, size_t tags)
      : scores_(scores.begin(), scores.end()), tags_(tags) {}

  void write_logs(size_t first, size_t steps, double* rows, double* /*memo*/) const override {
    pad_rows(scores_.data() + first * tag_stride(tags_), tag_stride(tags_), steps, tags_, rows);
  }

 private:
  std::vector<float> scores_;
  size_t tags_;
};

// Sums of small integers are exact in double, so the general kernel must break even ties alike.
std::vector<int32_t> general_path(const std::vector<int16_t>& steps, size_t tags, size_t length,
                                  const AlignedVector<int16_t>& scores) {
  std::vector<double> start;
  std::vector<double> transitions;
  std::vector<double> end;
  for (size_t tag = 0; tag < tags; ++tag) {
    start.push_back(steps[tags * (tags + 1) + tag]);
    end.push_back(steps[tag * (tags + 1) + tags]);
    transitions.insert(transitions.end(), &steps[tag * (tags + 1)],
                       &steps[tag * (tags + 1) + tags]);
  }
  const Chain chain = Chain::from_log_weights(start, transitions, end);
  const TagScores source(scores, tags);
  const uint64_t offsets[] = {0, length};
  std::vector<int32_t> path(length);
  TrellisScratch scratch;
  double score = 0;
  viterbi(Job(chain, source, scratch), {offsets, 1}, path.data(), &score);
  return path;
}

void check_path(Random& random, size_t tags, size_t length, int bound) {
  const size_t stride = tag_stride(tags);
  std::vector<int16_t> steps((tags + 1) * (tags + 1));
  for (int16_t& step : steps) step = static_cast<int16_t>(between(random, bound));
  AlignedVector<int16_t> scores(length * stride);
  for (int16_t& score : scores) score = static_cast<int16_t>(between(random, bound));
  std::vector<std::pair<size_t, int32_t>> given;
  for (size_t t = 1; t < length; t += 1 + random.below(9)) {
    given.emplace_back(t, random.below(tags));
    std::fill_n(&scores[t * stride], stride, kRuledOut);
    scores[t * stride + given.back().second] = 0;
  }
  const std::vector<int32_t> expected = general_path(steps, tags, length, scores);
  CHECK(std::ranges::all_of(given, [&](auto step) { return expected[step.first] == step.second; }));
  test::for_each_simd_target([&] {
    AlignedVector<int32_t> table((length + 2) * stride);
    std::vector<int32_t> path(length);
    best_tags(TagChain(steps, tags), scores.data(), length, table.data(), path.data());
    CHECK(path == expected);
  });
}

}  // namespace

TEST_CASE("the tagger's Viterbi agrees with the general one, with ties and at its bounds") {
  Random random(1);
  for (const size_t tags : {1, 2, 5, 16, 17, 32, 45}) {
    for (const size_t length : {1, 2, 9, 300}) {
      for (const int bound : {1, 40, kMaxTagScore}) check_path(random, tags, length, bound);
    }
  }
}

TEST_CASE("a word's score is its own row and its neighbours' rows") {
  constexpr size_t kStride = 32;
  std::vector<int8_t> pool(1000);
  Random random(2);
  for (int8_t& value : pool) value = static_cast<int8_t>(between(random, INT8_MAX));
  const auto any_block = [&] { return &pool[random.below(pool.size() - 2 * kStride)]; };
  std::vector<WordRows> words(5);
  for (WordRows& word : words) word = {any_block(), any_block(), any_block()};

  std::vector<int16_t> steps((kStride + 1) * (kStride + 1));
  for (int16_t& step : steps) step = static_cast<int16_t>(between(random, 200));

  AlignedVector<int16_t> expected;
  for (size_t t = 1; t <= 3; ++t) {
    for (size_t tag = 0; tag < kStride; ++tag) {
      const size_t second = kStride + tag;
      expected.push_back(static_cast<int16_t>(words[t].own[tag] + words[t - 1].context[second] +
                                              words[t + 1].context[tag] + words[t].pair[second] +
                                              words[t + 1].pair[tag]));
    }
  }
  test::for_each_simd_target([&] {
    AlignedVector<int16_t> scores(expected.size());
    sum_tag_rows(&words[1], 3, kStride, scores.data());
    CHECK(scores == expected);

    const TagChain chain(steps, kStride);
    AlignedVector<int32_t> table(5 * kStride);
    std::vector<int32_t> path(3);
    best_tags(chain, &words[1], 3, table.data(), path.data());
    CHECK(path == general_path(steps, kStride, 3, expected));
  });
}

TEST_CASE("merged rows have their best tag at the top, whatever the padding holds") {
  std::vector<int8_t> row(tag_stride(3), INT8_MAX);
  row[0] = -100;
  row[1] = 50;
  row[2] = 40;
  const std::vector<const int8_t*> rows(3, row.data());
  test::for_each_simd_target([&] {
    std::vector<int8_t> merged(row.size());
    merge_tag_rows(rows, 3, merged.data());
    merged.resize(3);
    CHECK(merged == std::vector<int8_t>{-128, 127, 97});
  });
}

}  // namespace hmm
