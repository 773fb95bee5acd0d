#include <algorithm>
#include <cmath>

#include "base/log_math.h"
#include "model/calls.h"
#include "support/allocations.h"
#include "support/errors.h"

namespace hmm::test {
namespace {

class OpenStream {
 public:
  OpenStream(const hmm_model& model, hmm_stream_decoding decoding, uint32_t lag = 0)
      : states_(model.general->states()) {
    const hmm_stream_options options = {.size = sizeof options, .decoding = decoding, .lag = lag};
    REQUIRE(hmm_stream_create(&model, &options, &handle, nullptr) == HMM_OK);
  }
  OpenStream(const OpenStream&) = delete;
  OpenStream& operator=(const OpenStream&) = delete;
  ~OpenStream() { hmm_stream_free(handle); }

  hmm_status push(const Data& data, hmm_error* error = nullptr) {
    const hmm_status status = hmm_stream_push(handle, data.type, data.values, data.steps, error);
    read();
    return status;
  }

  hmm_status finish() {
    const hmm_status status = hmm_stream_finish(handle, nullptr);
    read();
    return status;
  }

  Values predict(uint64_t ahead) {
    Values distribution(states_);
    REQUIRE(hmm_stream_predict(handle, ahead, distribution.data(), &log_likelihood, nullptr) ==
            HMM_OK);
    return distribution;
  }

  hmm_stream* handle = nullptr;
  Path decided;
  double log_likelihood = 0;

 private:
  void read() {
    int32_t states[7];
    for (size_t count = 1; count > 0;) {
      REQUIRE(hmm_stream_read(handle, states, 7, &count, nullptr) == HMM_OK);
      decided.insert(decided.end(), states, states + count);
    }
  }

  size_t states_;
};

Values rows_of(const Values& table, size_t states, size_t first, size_t steps) {
  return {table.data() + first * states, table.data() + (first + steps) * states};
}

TEST_CASE("a stream filters as the forward table does, and decodes as Viterbi does") {
  constexpr size_t kSteps = 1500;
  Random random(1);
  for (const Topology topology : kTopologies) {
    const size_t states = topology == Topology::kBanded ? 40 : 5;
    const PlainChain chain = random_chain(states, topology, states == 5, random);
    const Values scores = random_scores(states, kSteps, Contrast::kRareOutliers, random);
    const PlainAnswers plain = solve_plainly(chain, scores);
    OpenStream stream(handle_of(parameters_of(chain)), HMM_DECODE_EXACT);
    for (size_t done = 0; done < kSteps;) {
      const size_t steps = done == 0 ? 1100 : std::min(kSteps - done, random.below(20));
      REQUIRE(stream.push({rows_of(scores, states, done, steps), states}) == HMM_OK);
      done += steps;
      Values expected = rows_of(plain.forward, states, done - 1, 1);
      const double total = log_sum(expected);
      for (double& value : expected) value = std::exp(value - total);
      CHECK(difference(stream.predict(0), expected) < 1e-9);
      CHECK(difference(stream.log_likelihood, total) < 1e-12);
    }
    if (topology == Topology::kFull) CHECK(stream.decided.size() > kSteps - 20);
    REQUIRE(stream.finish() == HMM_OK);
    CHECK(stream.decided == plain.best_path);
    CHECK(stream.predict(0) == chain.start);
  }
}

TEST_CASE("a fixed lag is kept, and its path is possible however the steps are cut") {
  constexpr size_t kSteps = 120;
  Random random(2);
  for (const Topology topology : kTopologies) {
    const PlainChain chain = random_chain(6, topology, false, random);
    const hmm_model model = handle_of(parameters_of(chain));
    const Values scores = random_scores(6, kSteps, Contrast::kMild, random);
    for (const uint32_t lag : {0, 1, 4, 200}) {
      OpenStream by_step(model, HMM_DECODE_FIXED_LAG, lag);
      for (size_t t = 1; t <= kSteps; ++t) {
        REQUIRE(by_step.push({rows_of(scores, 6, t - 1, 1), 6}) == HMM_OK);
        REQUIRE(by_step.decided.size() == t - std::min<size_t>(t, lag));
        if (topology != Topology::kFull || t <= lag) continue;
        const Path best = best_path_of(model, {rows_of(scores, 6, 0, t), 6}).path;
        CHECK(by_step.decided.back() == best[t - 1 - lag]);
      }
      OpenStream at_once(model, HMM_DECODE_FIXED_LAG, lag);
      REQUIRE(at_once.push({scores, 6}) == HMM_OK);
      REQUIRE(by_step.finish() == HMM_OK);
      REQUIRE(at_once.finish() == HMM_OK);
      CHECK(at_once.decided == by_step.decided);
      CHECK(std::isfinite(score_of_path(chain, scores, by_step.decided)));
      if (lag > kSteps) CHECK(by_step.decided == best_path_of(model, {scores, 6}).path);
    }
  }
}

TEST_CASE("a refused push leaves the stream as it was") {
  const hmm_model model =
      handle_of(parameters_of({2, {1, 0}, {.5, .5, 0, 1}}, {.9, .1, 0, 0, 1, 0}));
  OpenStream stream(model, HMM_DECODE_FIXED_LAG, 1);
  REQUIRE(stream.push(Path{0, 0}) == HMM_OK);
  const Values before = stream.predict(0);
  const auto check_push = [&](const Path& symbols, hmm_status status, const std::string& part) {
    check_refused(status, part, [&](hmm_error* error) { return stream.push(symbols, error); });
    CHECK(stream.predict(0) == before);
    CHECK(stream.decided == Path{0});
  };
  check_push({1, 3}, HMM_ERROR_DATA, "the symbol 3");
  check_push({1, 2}, HMM_ERROR_IMPOSSIBLE, "step 3 (counting from 0) is impossible: no state");
  check_push({1, 1, 0}, HMM_ERROR_IMPOSSIBLE, "step 4 (counting from 0) cannot follow");
  REQUIRE(stream.push(Path{1, 0, 1}) == HMM_OK);
  REQUIRE(stream.finish() == HMM_OK);
  CHECK(stream.decided == Path{0, 0, 0, 0, 1});
}

TEST_CASE("a stream cannot finish where no path stops, and can go on") {
  OpenStream stream(handle_of(parameters_of({2, {1, 0}, {.5, .5, 0, .5}, {0, .5}}, {1, 0, 0, 1})),
                    HMM_DECODE_EXACT);
  REQUIRE(stream.push(Path{0}) == HMM_OK);
  CHECK(stream.finish() == HMM_ERROR_IMPOSSIBLE);
  REQUIRE(stream.push(Path{1}) == HMM_OK);
  CHECK(stream.finish() == HMM_OK);
  CHECK(stream.decided == Path{0, 1});
}

TEST_CASE("a reset leaves a dead end, and drops what was not read") {
  // State 1 is decided at once, and can neither emit symbol 0, nor leave, nor stop.
  OpenStream stream(handle_of(parameters_of({2, {.5, .5}, {.5, 0, 0, 1}, {.5, 0}}, {.9, .1, 0, 1})),
                    HMM_DECODE_FIXED_LAG, 0);
  const int32_t symbol = 1;
  REQUIRE(hmm_stream_push(stream.handle, HMM_INT32, &symbol, 1, nullptr) == HMM_OK);
  REQUIRE(hmm_stream_finish(stream.handle, nullptr) == HMM_ERROR_IMPOSSIBLE);
  REQUIRE(hmm_stream_reset(stream.handle, nullptr) == HMM_OK);
  CHECK(stream.predict(0) == Values{.5, .5});
  REQUIRE(stream.push(Path{0, 1}) == HMM_OK);
  REQUIRE(hmm_stream_predict(stream.handle, 0, nullptr, &stream.log_likelihood, nullptr) == HMM_OK);
  CHECK(difference(stream.log_likelihood, std::log(.5 * .9 * .5 * .1)) < 1e-13);
  REQUIRE(stream.finish() == HMM_OK);
  CHECK(stream.decided == Path{0, 0});
  CHECK(hmm_stream_reset(nullptr, nullptr) == HMM_ERROR_ARGUMENT);
}

// Pushes 10 steps, and then the rest, with one failed allocation and another try.
// Returns whether the allocation was reached.
bool survives_failure(OpenStream& stream, const Values& scores, size_t states, size_t allowed) {
  REQUIRE(stream.push({rows_of(scores, states, 0, 10), states}) == HMM_OK);
  const Values rest = rows_of(scores, states, 10, scores.size() / states - 10);
  const Data data(rest, states);
  hmm_status pushed = HMM_OK;
  hmm_status finished = HMM_ERROR_MEMORY;
  {
    const FailingAllocation failing(allowed);
    pushed = hmm_stream_push(stream.handle, data.type, data.values, data.steps, nullptr);
    if (pushed == HMM_OK) finished = hmm_stream_finish(stream.handle, nullptr);
  }
  if (pushed == HMM_ERROR_MEMORY) REQUIRE(stream.push(data) == HMM_OK);
  REQUIRE(stream.finish() == HMM_OK);
  return finished == HMM_ERROR_MEMORY;
}

TEST_CASE("a stream that runs out of memory stays as it was") {
  Random random(3);
  for (const Topology topology : {Topology::kFull, Topology::kLeftToRight, Topology::kWithZeros}) {
    const hmm_model model = handle_of(parameters_of(random_chain(6, topology, false, random)));
    const Values scores = random_scores(6, 600, Contrast::kMild, random);
    for (const uint32_t lag : {0, 3}) {
      const hmm_stream_decoding decoding = lag == 0 ? HMM_DECODE_EXACT : HMM_DECODE_FIXED_LAG;
      OpenStream whole(model, decoding, lag);
      REQUIRE(whole.push({scores, 6}) == HMM_OK);
      REQUIRE(whole.finish() == HMM_OK);
      size_t allowed = 0;
      for (bool failed = true; failed; ++allowed) {
        OpenStream stream(model, decoding, lag);
        failed = survives_failure(stream, scores, 6, allowed);
        REQUIRE(stream.decided == whole.decided);
      }
      CHECK(allowed > 5);
    }
  }
}

TEST_CASE("a push does not copy the steps that a long lag holds") {
  Random random(4);
  const PlainChain chain = random_chain(4, Topology::kLeftToRight, false, random);
  OpenStream stream(handle_of(parameters_of(chain)), HMM_DECODE_FIXED_LAG, 1000000);
  REQUIRE(stream.push({Values(size_t{4} * 10000), 4}) == HMM_OK);
  const size_t before = allocated_bytes();
  REQUIRE(stream.push({Values(8), 4}) == HMM_OK);
  CHECK(allocated_bytes() - before < 1000);
}

TEST_CASE("a forecast is the posterior of a missing step") {
  const hmm_model model = handle_of(weather());
  OpenStream stream(model, HMM_DECODE_NONE);
  CHECK(stream.predict(1) == Values(3, 1.0 / 3));
  REQUIRE(stream.push(Path{4}) == HMM_OK);
  for (const size_t ahead : {1, 2, 5, 17, 40}) {
    Path symbols(ahead + 1, HMM_MISSING);
    symbols[0] = 4;
    CHECK(difference(stream.predict(ahead), rows_of(posteriors_of(model, symbols), 3, ahead, 1)) <
          1e-14);
  }
}

TEST_CASE("a far forecast keeps a cycle's phase, and is given that the chain goes on") {
  OpenStream cycle(handle_of(parameters_of({3, {1, 0, 0}, {0, 1, 0, 0, 0, 1, 1, 0, 0}}, {1, 1, 1})),
                   HMM_DECODE_NONE);
  REQUIRE(cycle.push(Path{0}) == HMM_OK);
  CHECK(cycle.predict(UINT64_MAX - 1) == Values{0, 0, 1});
  OpenStream fading(handle_of(parameters_of({2, {1, 0}, {.1, 0, 0, .9}, {.9, .1}}, {1, 1})),
                    HMM_DECODE_NONE);
  CHECK(fading.predict(1000000) == Values{1, 0});
  const OpenStream ending(handle_of(parameters_of({2, {1, 0}, {0, 1, 0, 0}, {0, 1}}, {1, 1})),
                          HMM_DECODE_NONE);
  Values distribution(2);
  CHECK(hmm_stream_predict(ending.handle, 3, distribution.data(), nullptr, nullptr) ==
        HMM_ERROR_IMPOSSIBLE);
}

TEST_CASE("a stream that is read stops allocating") {
  const Path symbols = symbols_of("1231442113353211");
  for (const hmm_stream_decoding decoding : {HMM_DECODE_EXACT, HMM_DECODE_FIXED_LAG}) {
    const OpenStream stream(handle_of(weather()), decoding, decoding == HMM_DECODE_EXACT ? 0 : 5);
    size_t total = 0;
    const auto run = [&] {
      for (size_t i = 0, count = 0; i < 100; ++i, total += count) {
        int32_t states[64];
        hmm_stream_push(stream.handle, HMM_INT32, symbols.data(), symbols.size(), nullptr);
        hmm_stream_read(stream.handle, states, 64, &count, nullptr);
      }
    };
    run();
    CHECK(allocations_in(run) == 0);
    CHECK(total > 199 * symbols.size());
  }
}

}  // namespace
}  // namespace hmm::test
