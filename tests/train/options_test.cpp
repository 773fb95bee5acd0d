// Threads, progress, limits and frozen arrays.
#include <algorithm>
#include <cmath>
#include <thread>

#include "train/training.h"

namespace hmm::test {
namespace {

constexpr Shape kGaussians{.family = HMM_GAUSSIAN, .states = 3, .features = 2};

TEST_CASE("any number of threads gives the same bits") {
  for (const Shape& shape : {Shape{.states = 40, .symbols = 9},
                             Shape{HMM_GAUSSIAN_MIXTURE, HMM_COVARIANCE_FULL, 6, 0, 8, 2}}) {
    const ModelHandle truth = random_model(shape, 1);
    for (const Data& data :
         {draw(truth, std::vector<size_t>(150, 90), 1), draw(truth, {1500}, 1)}) {
      for (const hmm_fit_method method : {HMM_FIT_BAUM_WELCH, HMM_FIT_VITERBI}) {
        const auto run = [&](uint32_t threads) {
          return fit(builder(shape), data,
                     {.method = method, .max_iterations = 2, .starts = 2, .threads = threads});
        };
        const Fitted one = run(1);
        for (const uint32_t threads : {2U, 5U}) {
          const Fitted many = run(threads);
          CHECK(arrays_of(many.model) == arrays_of(one.model));
          CHECK(many.history == one.history);
        }
      }
    }
  }
}

struct Watcher {
  std::vector<hmm_progress> reports;
  size_t cancel_at = 0;
  std::thread::id caller = std::this_thread::get_id();
  bool on_caller = true;

  static int watch(void* context, const hmm_progress* progress) {
    auto& self = *static_cast<Watcher*>(context);
    self.on_caller = self.on_caller && std::this_thread::get_id() == self.caller;
    self.reports.push_back(*progress);
    return self.reports.size() == self.cancel_at ? 1 : 0;
  }
};

TEST_CASE("progress rises to 1 on the calling thread, and can cancel") {
  const Data data = draw(random_model(kGaussians, 1), {500}, 1);
  Watcher watcher;
  const hmm_fit_options options{
      .progress = Watcher::watch, .progress_context = &watcher, .threads = 3};
  const Fitted fitted = fit(builder(kGaussians), data, options);
  CHECK(watcher.on_caller);
  CHECK(std::ranges::is_sorted(watcher.reports, {}, &hmm_progress::fraction));
  CHECK(std::ranges::is_sorted(watcher.reports, {}, &hmm_progress::iteration));
  CHECK(watcher.reports.front().iteration == 1);
  CHECK(watcher.reports.back().fraction == 1);
  CHECK(watcher.reports.back().objective == fitted.history.back());

  watcher = {.cancel_at = 4};
  check_fails(HMM_ERROR_CANCELLED, "cancelled", [&] { fit(builder(kGaussians), data, options); });
  CHECK(watcher.reports.size() == 4);
}

TEST_CASE("a cancel is seen while one long sequence is being decoded") {
  const ModelHandle model = random_model({.states = 512, .symbols = 2}, 1);
  Watcher watcher{.cancel_at = 2};
  const hmm_fit_options options{
      .progress = Watcher::watch, .progress_context = &watcher, .method = HMM_FIT_VITERBI};
  const StatisticsHandle statistics = statistics_for(model);
  check_fails(HMM_ERROR_CANCELLED, "cancelled",
              [&] { add(statistics, symbols(std::vector<int32_t>(200000)), options); });
  CHECK(watcher.reports.back().fraction == 0);  // Steps count once their path is known.
  uint64_t steps = 1;
  call(hmm_statistics_totals, statistics.get(), nullptr, &steps);
  CHECK(steps == 0);
}

TEST_CASE("a cancelled fit gives no model, and leaves its builder as it was") {
  const Data data = draw(random_model(kGaussians, 1), {100, 100}, 1);
  const BuilderHandle start = builder(kGaussians);
  const Arrays wanted = arrays_of(fit(start, data, {.starts = 2}).model);
  for (const size_t cancel_at : {1, 2, 5}) {
    Watcher watcher{.cancel_at = cancel_at};
    const hmm_fit_options options{.size = sizeof options,
                                  .progress = Watcher::watch,
                                  .progress_context = &watcher,
                                  .threads = 2};
    const ModelHandle other = random_model(kGaussians, 2);
    hmm_model* model = other.get();
    hmm_report* report = nullptr;
    CHECK(hmm_fit(start.get(), data.type(), data.values(), data.offsets.data(), data.count(),
                  nullptr, &options, &model, &report, nullptr) == HMM_ERROR_CANCELLED);
    CHECK(model == nullptr);
    CHECK(report == nullptr);
  }
  CHECK(arrays_of(fit(start, data, {.starts = 2}).model) == wanted);
}

TEST_CASE("the report tells the iteration limit from convergence") {
  const Data data = draw(random_model(kGaussians, 1), {500}, 1);
  const Fitted cut = fit(builder(kGaussians), data, {.max_iterations = 2});
  CHECK(cut.summary.stop_reason == HMM_STOP_ITERATION_LIMIT);
  CHECK(cut.history.size() == 3);
  check_near({score(cut.model, data), cut.history.back()}, Values(2, cut.summary.log_likelihood),
             1e-9);

  const Fitted done = fit(builder(kGaussians), data, {.tolerance = 1e-4});
  CHECK(done.summary.stop_reason == HMM_STOP_CONVERGED);
  const auto latest = done.history.rbegin();
  CHECK(latest[0] - latest[1] < 1e-4 * 500);
  CHECK(latest[1] - latest[2] >= 1e-4 * 500);
}

TEST_CASE("a frozen array keeps its bits while the others learn") {
  for (const Shape& shape : all_shapes(3, 2, 2)) {
    const ModelHandle start = random_model(shape, 1);
    const Data data = draw(start, {100, 100}, 1);
    for (const auto& [frozen, values] : arrays_of(start)) {
      if (values.empty()) continue;
      const hmm_parameter fixed = frozen;
      INFO(name_of(shape), ", frozen ", fixed);
      const Fitted fitted =
          fit(builder(start), data, {.tolerance = -1, .max_iterations = 3, .frozen = 1U << fixed});
      CHECK(fitted.history.size() == 4);
      for (const auto& [which, learnt] : arrays_of(fitted.model)) {
        CHECK((learnt == get(start, which)) == (which == fixed || learnt.empty()));
      }
    }
  }
}

TEST_CASE("variances are taken about frozen means") {
  const BuilderHandle start = builder({.family = HMM_GAUSSIAN, .states = 1}, {{HMM_MEANS, {0}}});
  const Fitted fitted = fit(start, reals({1, 3}), {.frozen = 1U << HMM_MEANS});
  check_near(get(fitted.model, HMM_COVARIANCES), {5}, 1e-14);
  CHECK(fitted.summary.free_parameters == 1);
}

TEST_CASE("frozen stops leave the transitions the rest of each row") {
  const BuilderHandle start = builder({.states = 2, .symbols = 1}, {{HMM_END, {.2, .5}}});
  const ModelHandle model =
      count(start, {.symbols = {0, 0, 0, 0}, .offsets = {0, 4}, .labels = {0, 0, 1, 0}},
            {.frozen = 1U << HMM_END});
  CHECK(get(model, HMM_END) == Values{.2, .5});
  check_near(get(model, HMM_TRANSITIONS), {.4, .4, .5, 0}, 1e-15);
}

TEST_CASE("states that the builder tells apart are not reordered") {
  const Shape shape{.family = HMM_POISSON, .states = 2};
  const Data data = symbols({30, 28, 33, 2, 1, 3, 2, 31, 29});
  CHECK(get(fit(builder(shape), data).model, HMM_RATES)[0] < 3);
  CHECK(get(fit(builder(shape, {{HMM_START, {1, 0}}}), data).model, HMM_RATES)[0] > 29);
  CHECK(get(fit(builder(shape, {{HMM_RATES, {20, 5}}}), data).model, HMM_RATES)[0] > 29);
}

TEST_CASE("bad options and data are refused by name") {
  const BuilderHandle start = builder({.family = HMM_GAUSSIAN, .states = 2});
  const auto refused = [&](hmm_status status, const char* part, const hmm_fit_options& options) {
    check_fails(status, part, [&] { fit(start, reals({1, 2}), options); });
  };
  refused(HMM_ERROR_ARGUMENT, "tolerance", {.tolerance = kNaN});
  refused(HMM_ERROR_ARGUMENT, "variance_floor", {.variance_floor = -1});
  refused(HMM_ERROR_ARGUMENT, "emission_prior", {.emission_prior = INFINITY});
  refused(HMM_ERROR_ARGUMENT, "method", {.method = 7});
  refused(HMM_ERROR_LIMIT, "starts", {.starts = 1000000});
  refused(HMM_ERROR_ARGUMENT, "means cannot be frozen", {.frozen = 1U << HMM_MEANS});
  refused(HMM_ERROR_ARGUMENT, "frozen has a bit", {.frozen = 1U << HMM_ALLOWED_END});
  check_fails(HMM_ERROR_DATA, "no observations",
              [&] { fit(start, {.reals = {1}, .offsets = {0, 0}}); });
  check_fails(HMM_ERROR_DATA, "missing at every step", [&] { fit(start, reals({kNaN, kNaN})); });
  check_fails(HMM_ERROR_DATA, "step 1", [&] { fit(start, reals({1, INFINITY})); });
  check_fails(HMM_ERROR_ARGUMENT, "builder is NULL", [] { fit(nullptr, reals({1})); });
}

}  // namespace
}  // namespace hmm::test
