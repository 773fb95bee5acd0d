// The edges of inference: bad, missing and impossible input, and memory.
#include "model/inference.h"

#include <cmath>

#include "base/log_math.h"
#include "model/calls.h"
#include "support/allocations.h"
#include "support/errors.h"
#include "trellis/posteriors.h"

namespace hmm::test {
namespace {

void check_viterbi_refused(const hmm_model& model, const Data& data, hmm_status status,
                           const std::string& part) {
  Path path(data.steps);
  check_refused(status, part, [&](hmm_error* error) {
    return hmm_viterbi(&model, data.type, data.values, data.steps, path.data(), nullptr, nullptr,
                       error);
  });
}

// The first state emits only symbol 0 and cannot stop; the second only symbol 1; none symbol 2.
hmm_model one_way_model() {
  return handle_of(parameters_of({2, {1, 0}, {.5, .5, 0, .5}, {0, .5}}, {1, 0, 0, 0, 1, 0}));
}

TEST_CASE("empty input succeeds") {
  const hmm_model model = one_way_model();
  CHECK(log_likelihood_of(model, Path()) == 0);
  CHECK(best_path_of(model, Path()).score == 0);
  CHECK(posteriors_of(model, Path()).empty());
  CHECK(hmm_viterbi_batch(&model, HMM_INT32, nullptr, nullptr, 0, nullptr, nullptr, nullptr,
                          nullptr) == HMM_OK);
}

TEST_CASE("bad input is refused with its place") {
  const hmm_model model = handle_of(weather());
  check_viterbi_refused(model, Path{0, 5}, HMM_ERROR_DATA,
                        "step 1 (counting from 0): the symbol 5");
  check_viterbi_refused(model, Path{-2}, HMM_ERROR_DATA, "the symbol -2");
  check_viterbi_refused(model, Values{0}, HMM_ERROR_ARGUMENT, "HMM_INT32");
  check_viterbi_refused(model, {Values{0, 0, 0, 0, std::nan(""), 0}, 3}, HMM_ERROR_DATA,
                        "step 1 (counting from 0): the score of state 1 is NaN");
  check_viterbi_refused(model, {Values{0, 0, -kLogZero}, 3}, HMM_ERROR_DATA, "state 2");
  check_viterbi_refused(handle_of(parameters_of({1, {1}, {1}})), Path{0}, HMM_ERROR_ARGUMENT,
                        "score rows");

  const Path symbols = {0, 1, 2, 9};
  const uint64_t offsets[] = {0, 2, 2, 4};
  Values logs(3);
  check_refused(HMM_ERROR_DATA, "sequence 2, step 1", [&](hmm_error* error) {
    return hmm_forward_batch(&model, HMM_INT32, symbols.data(), offsets, 3, logs.data(), nullptr,
                             error);
  });
  const auto forward = [&](hmm_data_type type, const void* data, size_t steps, double* result) {
    return hmm_forward(&model, type, data, steps, result, nullptr, nullptr);
  };
  CHECK(forward(HMM_INT32, nullptr, 1, logs.data()) == HMM_ERROR_ARGUMENT);
  CHECK(forward(HMM_INT32, symbols.data(), 1, nullptr) == HMM_ERROR_ARGUMENT);
  CHECK(forward(5, symbols.data(), 1, logs.data()) == HMM_ERROR_ARGUMENT);
  CHECK(forward(HMM_INT32, symbols.data(), size_t{1} << 31U, logs.data()) == HMM_ERROR_LIMIT);
  CHECK(hmm_path_log_probability(&model, HMM_INT32, nullptr, 4, symbols.data(), logs.data(),
                                 nullptr, nullptr) == HMM_ERROR_DATA);
}

TEST_CASE("an impossible sequence is explained") {
  const hmm_model model = one_way_model();
  CHECK(log_likelihood_of(model, Path{0, 2}) == kLogZero);
  check_viterbi_refused(model, Path{0, 1, 2, 1}, HMM_ERROR_IMPOSSIBLE,
                        "step 2 (counting from 0) is impossible: no state emits the symbol 2");
  check_viterbi_refused(model, Path{0, 0}, HMM_ERROR_IMPOSSIBLE, "no path can stop");
  Path late(9000, 1);
  late[0] = late[7000] = 0;
  check_viterbi_refused(model, late, HMM_ERROR_IMPOSSIBLE,
                        "step 7000 (counting from 0) is impossible: no path leads to a state");
}

TEST_CASE("the rest of a batch is complete beside an impossible sequence") {
  const hmm_model model = one_way_model();
  const Path symbols = {0, 1, 1, 0, 0, 1};
  const uint64_t offsets[] = {0, 2, 4, 6};
  const Values expected = {std::log(.25), kLogZero, std::log(.25)};
  Path paths(6);
  Values table(12, -1);
  Values logs(3);
  check_refused(HMM_ERROR_IMPOSSIBLE, "sequence 1, step 0", [&](hmm_error* error) {
    return hmm_viterbi_batch(&model, HMM_INT32, symbols.data(), offsets, 3, paths.data(),
                             logs.data(), nullptr, error);
  });
  CHECK(paths == Path{0, 1, -1, -1, 0, 1});
  CHECK(difference(logs, expected) < 1e-14);
  CHECK(hmm_posteriors_batch(&model, HMM_INT32, symbols.data(), offsets, 3, table.data(),
                             logs.data(), nullptr, nullptr) == HMM_ERROR_IMPOSSIBLE);
  CHECK(difference(table, {1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1}) < 1e-14);
  CHECK(difference(logs, expected) < 1e-14);
}

TEST_CASE("a missing symbol is summed over") {
  const hmm_model model = handle_of(weather());
  double sum = 0;
  for (int32_t symbol = 0; symbol < 5; ++symbol) {
    sum += std::exp(log_likelihood_of(model, Path{2, symbol, 0}));
  }
  CHECK(difference(log_likelihood_of(model, Path{2, HMM_MISSING, 0}), std::log(sum)) < 1e-14);
}

TEST_CASE("symbols, and their scores as doubles or floats, give the same answers") {
  const Parameters parameters = weather();
  const hmm_model model = handle_of(parameters);
  Random random(1);
  Path symbols(5000);
  Values scores;
  for (int32_t& symbol : symbols) {
    symbol = static_cast<int32_t>(random.below(5));
    for (size_t i = 0; i < 3; ++i) {
      scores.push_back(std::log(parameters.emission.probabilities[i * 5 + symbol]));
    }
  }
  const double expected = log_likelihood_of(model, {scores, 3});
  CHECK(difference(log_likelihood_of(model, symbols), expected) < 1e-13);
  CHECK(difference(posteriors_of(model, symbols), posteriors_of(model, {scores, 3})) < 1e-13);
  CHECK(best_path_of(model, symbols).path == best_path_of(model, {scores, 3}).path);
  const std::vector<float> floats(scores.begin(), scores.end());
  double log = 0;
  CHECK(hmm_forward(&model, HMM_SCORES_FLOAT32, floats.data(), 5000, &log, nullptr, nullptr) ==
        HMM_OK);
  CHECK(difference(log, expected) < 1e-7);
}

TEST_CASE("a label pins its step") {
  const Model model(weather());
  const Path symbols = {0, 0, 0};
  const uint64_t offsets[] = {0, 3};
  Path labels = {HMM_MISSING, 1, HMM_MISSING};
  const Evidence evidence{{HMM_INT32, symbols.data(), 3}, {offsets, 1}, labels.data()};
  TrellisScratch scratch;
  Values table(9);
  PosteriorTable sink(table.data(), 3);
  double log = 0;
  posteriors(model, evidence, sink, nullptr, &log, scratch);
  CHECK(difference(table[4], 1) < 1e-14);
  CHECK(difference(std::exp(log), (.8 * .2 + .1 * .5) / 3 * .1 * (.3 * .8 + .5 * .1)) < 1e-16);
  labels[1] = 2;
  forward(model, evidence, &log, scratch);
  check_fails(HMM_ERROR_IMPOSSIBLE, "its label, state " + quote("rainy") + ", never emits",
              [&] { require_possible(model, evidence, &log, scratch); });
  labels[1] = 3;
  check_fails(HMM_ERROR_DATA, "the label 3", [&] { check_evidence(model, evidence); });
}

TEST_CASE("a warm call with a workspace allocates nothing") {
  Random random(2);
  for (const Topology topology : {Topology::kFull, Topology::kLeftToRight}) {
    for (const size_t steps : {20, 5000}) {
      const hmm_model model =
          handle_of(with_unit_gaussians(random_chain(3, topology, false, random), {0, 5, 60}));
      Values data(steps);
      for (double& value : data) value = 5 * random.normal();
      Path paths(2 * steps);
      Values table(9 * steps);
      double logs[2];
      size_t found = 0;
      hmm_workspace workspace;
      hmm_status statuses = HMM_OK;
      const auto call = [&](auto function, auto... results) {
        statuses |=
            function(&model, HMM_FLOAT64, data.data(), steps, results..., &workspace, nullptr);
      };
      const auto call_all = [&] {
        call(hmm_viterbi, paths.data(), nullptr);
        call(hmm_forward, logs);
        call(hmm_posteriors, table.data(), nullptr);
        call(hmm_pair_posteriors, table.data());
        call(hmm_posterior_decode, paths.data());
        call(hmm_best_paths, 2, paths.data(), logs, &found);
        call(hmm_path_log_probability, paths.data(), logs);
        call(hmm_sample_paths, 1, 2, paths.data());
      };
      CHECK(allocations_in(call_all) > 0);
      CHECK(allocations_in(call_all) == 0);
      CHECK(statuses == HMM_OK);
    }
  }
}

TEST_CASE("memory does not follow the length") {
  const hmm_model model = handle_of(weather());
  const auto bytes_for = [&](size_t steps, bool decode) {
    const Path symbols(steps, 1);
    Path path(steps);
    double log = 0;
    const size_t before = allocated_bytes();
    CHECK((decode ? hmm_viterbi(&model, HMM_INT32, symbols.data(), steps, path.data(), &log,
                                nullptr, nullptr)
                  : hmm_forward(&model, HMM_INT32, symbols.data(), steps, &log, nullptr,
                                nullptr)) == HMM_OK);
    return allocated_bytes() - before;
  };
  const size_t for_few = bytes_for(10000, false);
  CHECK(bytes_for(500000, false) <= for_few);
  CHECK(bytes_for(500000, true) < 500000);
}

}  // namespace
}  // namespace hmm::test
