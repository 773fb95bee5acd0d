#include <array>

#include "format/envelope.h"
#include "train/training.h"

namespace hmm::test {
namespace {

Data joined(Data first, const Data& second) {
  first.symbols.insert(first.symbols.end(), second.symbols.begin(), second.symbols.end());
  first.reals.insert(first.reals.end(), second.reals.begin(), second.reals.end());
  const uint64_t before = first.offsets.back();
  for (size_t i = 1; i < second.offsets.size(); ++i)
    first.offsets.push_back(before + second.offsets[i]);
  return first;
}

TEST_CASE("statistics that are saved, loaded and merged give the iteration of one fit") {
  for (const Shape& shape : all_shapes(3, 2, 2)) {
    INFO(name_of(shape));
    const ModelHandle model = random_model(shape, 1);
    const Data first = draw(model, {100, 7}, 1);
    const Data second = draw(random_model(shape, 2), {300}, 2);
    const hmm_fit_options options{.transition_prior = 1, .emission_prior = 2, .max_iterations = 1};

    const StatisticsHandle total = statistics_for(model);
    for (const Data& part : {first, Data{.reals = first.reals, .offsets = {0}}, second}) {
      const StatisticsHandle remote = statistics_for(finish(builder(model)));
      add(remote, part);
      call(hmm_statistics_merge, total.get(), load(model, save(remote)).get());
    }
    const Data all = joined(first, second);
    check_near(update(total, options), fit(builder(model), all, options).model, 1e-11);

    double log_likelihood = 0;
    uint64_t steps = 0;
    call(hmm_statistics_totals, total.get(), &log_likelihood, &steps);
    check_near({log_likelihood}, {score(model, all)}, 1e-9);
    CHECK(steps == 407);
  }
}

TEST_CASE("statistics merged with themselves count twice") {
  const ModelHandle model = random_model({HMM_GAUSSIAN, HMM_COVARIANCE_FULL, 2, 0, 3}, 1);
  const Data data = draw(model, {100}, 1);
  const StatisticsHandle statistics = statistics_for(model);
  add(statistics, data);
  call(hmm_statistics_merge, statistics.get(), statistics.get());
  check_near(update(statistics, {.emission_prior = 2}), iterate(model, data, {.emission_prior = 1}),
             1e-12);
}

TEST_CASE("a failed call adds nothing") {
  const ModelHandle model = finish(
      builder({.states = 1, .symbols = 2}, {{HMM_TRANSITIONS, {1}}, {HMM_EMISSIONS, {1, 0}}}));
  const StatisticsHandle statistics = statistics_for(model);
  check_fails(HMM_ERROR_DATA, "no observations", [&] { update(statistics); });
  add(statistics, symbols({0, 0}));
  const std::string before = save(statistics);
  check_fails(HMM_ERROR_IMPOSSIBLE, "sequence 1",
              [&] { add(statistics, {.symbols = {0, 0, 1}, .offsets = {0, 2, 3}}); });
  check_fails(HMM_ERROR_DATA, "step 1", [&] { add(statistics, symbols({0, 2})); });
  const auto cancel_at_end = [](void*, const hmm_progress* progress) -> int {
    return progress->fraction == 1;
  };
  check_fails(HMM_ERROR_CANCELLED, "cancelled",
              [&] { add(statistics, symbols({0}), {.progress = cancel_at_end}); });
  CHECK(save(statistics) == before);
}

TEST_CASE("statistics of another model, and damaged ones, are refused") {
  const Shape shape{.family = HMM_GAUSSIAN, .states = 2};
  const ModelHandle model = random_model(shape, 1);
  const ModelHandle other = random_model(shape, 2);
  const std::string bytes = save(statistics_for(model));
  check_fails(HMM_ERROR_ARGUMENT, "another model", [&] { load(other, bytes); });
  check_fails(HMM_ERROR_ARGUMENT, "different models", [&] {
    call(hmm_statistics_merge, statistics_for(model).get(), statistics_for(other).get());
  });
  check_fails(HMM_ERROR_FORMAT, "truncated",
              [&] { load(model, bytes.substr(0, bytes.size() - 1)); });

  // The last mean, ahead of the spreads and the scatters, becomes NaN under a good checksum.
  Bytes altered(bytes.begin(), bytes.end());
  std::fill_n(altered.end() - 7 * sizeof(double), sizeof(double), '\xFF');
  seal(altered, Content::kStatistics);
  check_fails(HMM_ERROR_FORMAT, "a count or a size", [&] { load(model, view(altered)); });

  // The same for the weight of the one change, 1 to 2, which two steps stand for.
  const StatisticsHandle moved = statistics_for(model);
  add(moved, reals({1, 2}));
  const std::string saved = save(moved);
  const std::array<double, 2> weight_and_mean = {2, 1.5};
  const size_t at = saved.find(std::string_view{
      reinterpret_cast<const char*>(weight_and_mean.data()), sizeof weight_and_mean});
  REQUIRE(at != std::string::npos);
  altered.assign(saved.begin(), saved.end());
  std::fill_n(&altered[at], sizeof(double), '\xFF');
  seal(altered, Content::kStatistics);
  check_fails(HMM_ERROR_FORMAT, "the scale of a feature", [&] { load(model, view(altered)); });
}

}  // namespace
}  // namespace hmm::test
