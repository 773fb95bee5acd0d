// One iteration against the textbook's sums, and many against what EM guarantees.
#include <algorithm>
#include <cmath>

#include "oracle/densities.h"
#include "support/simd_targets.h"
#include "train/training.h"

namespace hmm::test {
namespace {

EmissionParameters emission_of(const ModelHandle& model) {
  return {{},
          get(model, HMM_RATES),
          get(model, HMM_MEANS),
          get(model, HMM_COVARIANCES),
          get(model, HMM_WEIGHTS)};
}

// The re-estimation formulas, in two passes over whole data.
class PlainStep {
 public:
  PlainStep(const Shape& shape, const ModelHandle& model, const Data& data)
      : shape_(shape), n_(shape.features), points_(data.reals), steps_(data.offsets.back()) {
    Values posteriors(steps_ * shape.states);
    call(hmm_posteriors_batch, model.get(), data.type(), data.values(), data.offsets.data(),
         data.count(), posteriors.data(), nullptr, nullptr);
    const EmissionParameters emission = emission_of(model);
    for (size_t gaussian = 0; gaussian < size_t{shape.states} * shape.components; ++gaussian) {
      const size_t state = gaussian / shape.components;
      Values weights(steps_);
      for (size_t step = 0; step < steps_; ++step) {
        const std::span point(&points_[step * n_], n_);
        const double share =
            plain_component_score(shape, emission, state, gaussian % shape.components, point) -
            plain_state_score(shape, emission, state, point);
        weights[step] = posteriors[step * shape.states + state] * std::exp(share);
      }
      add_gaussian(weights);
    }
  }

  [[nodiscard]] const Values& means() const { return means_; }

  [[nodiscard]] double weight(size_t gaussian) const {
    const size_t first = gaussian - gaussian % shape_.components;
    double total = 0;
    for (size_t k = 0; k < shape_.components; ++k) total += counts_[first + k];
    return counts_[gaussian] / total;
  }

  [[nodiscard]] Values covariance(size_t gaussian) const {
    Values matrix(n_ * n_);
    double count = 0;
    for (size_t other = 0; other < counts_.size(); ++other) {
      if (!shares(gaussian, other)) continue;
      count += counts_[other];
      for (size_t at = 0; at < matrix.size(); ++at) matrix[at] += scatters_[other][at];
    }
    double trace = 0;
    for (double& value : matrix) value /= count;
    for (size_t i = 0; i < n_; ++i) trace += matrix[i * (n_ + 1)];
    const bool spherical = shape_.covariance == HMM_COVARIANCE_SPHERICAL;
    if (!spherical && shape_.covariance != HMM_COVARIANCE_DIAGONAL) return matrix;
    for (size_t at = 0; at < matrix.size(); ++at) {
      if (spherical) matrix[at] = trace / shape_.features;
      if (at % (n_ + 1) != 0) matrix[at] = 0;
    }
    return matrix;
  }

 private:
  [[nodiscard]] bool shares(size_t a, size_t b) const {
    if (shape_.covariance != HMM_COVARIANCE_TIED) return a == b;
    return shape_.family == HMM_GAUSSIAN || a / shape_.components == b / shape_.components;
  }

  void add_gaussian(const Values& weights) {
    double count = 0;
    for (const double weight : weights) count += weight;
    Values mean(n_);
    for (size_t at = 0; at < points_.size(); ++at)
      mean[at % n_] += weights[at / n_] * points_[at] / count;
    Values scatter(n_ * n_);
    for (size_t step = 0; step < steps_; ++step) {
      const double* x = &points_[step * n_];
      for (size_t at = 0; at < scatter.size(); ++at) {
        scatter[at] += weights[step] * (x[at / n_] - mean[at / n_]) * (x[at % n_] - mean[at % n_]);
      }
    }
    counts_.push_back(count);
    means_.insert(means_.end(), mean.begin(), mean.end());
    scatters_.push_back(scatter);
  }

  Shape shape_;
  size_t n_;
  Values points_;
  size_t steps_;
  Values counts_;
  Values means_;
  std::vector<Values> scatters_;
};

void check_step(const Shape& shape, const EmissionParameters& found, const PlainStep& wanted) {
  check_near(shape.family == HMM_POISSON ? found.rates : found.means, wanted.means(), 1e-10);
  for (size_t at = 0; at < found.weights.size(); ++at) {
    check_near({found.weights[at]}, {wanted.weight(at)}, 1e-10);
  }
  for (size_t at = 0; at < found.means.size() / shape.features; ++at) {
    check_near(covariance_matrix(shape, found, at / shape.components, at % shape.components),
               wanted.covariance(at), 1e-10);
  }
}

Data with_gaps(Data data, size_t features, double share) {
  Random random(7);
  for (double& value : data.reals) value = random.uniform() < share ? kNaN : value;
  for (int32_t& symbol : data.symbols) symbol = random.uniform() < share ? HMM_MISSING : symbol;
  if (!data.reals.empty()) std::fill_n(&data.reals[5 * features], features, kNaN);
  return data;
}

TEST_CASE("one iteration gives the textbook's estimates, on each SIMD target") {
  const std::vector<std::array<uint32_t, 3>> sizes = {{2, 1, 2}, {2, 9, 1}, {5, 3, 2}, {3, 2, 3}};
  for (const auto& [states, features, components] : sizes) {
    for (const Shape& shape : numeric_shapes(states, features, components)) {
      INFO(name_of(shape));
      const ModelHandle model = random_model(shape, states);
      const Data data = draw(model, {290, 1, 30}, 1);
      const PlainStep wanted(shape, model, data);
      for_each_simd_target([&] { check_step(shape, emission_of(iterate(model, data)), wanted); });
    }
  }
}

TEST_CASE("no iteration lowers the likelihood, with or without missing values") {
  for (const Shape& shape : all_shapes(3, 3, 2)) {
    for (const double missing : {0.0, 0.3}) {
      INFO(name_of(shape), ", missing ", missing);
      const Data data =
          with_gaps(draw(random_model(shape, 1), {150, 1, 40}, 1), shape.features, missing);
      ModelHandle model = random_model(shape, 2);
      for (int iteration = 0; iteration < 25; ++iteration) {
        const double before = score(model, data);
        model = iterate(model, data);
        REQUIRE(score(model, data) > before - 1e-6);
      }
    }
  }
}

TEST_CASE("with priors too, every iteration gains until the limit") {
  for (const Shape& shape : all_shapes(3, 2, 2)) {
    INFO(name_of(shape));
    const Data data = with_gaps(draw(random_model(shape, 1), {60, 20}, 1), shape.features, 0.1);
    const Fitted fitted = fit(builder(random_model(shape, 2)), data,
                              {.tolerance = -1,
                               .start_prior = 1,
                               .transition_prior = 2,
                               .emission_prior = 3,
                               .max_iterations = 150});
    // A loss beyond rounding would have ended the fit early.
    CHECK(fitted.history.size() == 151);
    CHECK(std::ranges::is_sorted(fitted.history));
    CHECK(fitted.history.back() != fitted.summary.log_likelihood);
    check_near({score(fitted.model, data)}, {fitted.summary.log_likelihood}, 1e-9);
  }
}

TEST_CASE("with missing features, the fit is a peak of the marginal likelihood") {
  for (const Shape& shape : numeric_shapes(2, 3, 1)) {
    INFO(name_of(shape));
    const ModelHandle truth = random_model(shape, 4);
    const Data data = with_gaps(draw(truth, {300}, 1), shape.features, 0.3);
    const Fitted fitted = fit(builder(truth), data, {.tolerance = 1e-12});
    for (const hmm_parameter which : {HMM_RATES, HMM_MEANS, HMM_COVARIANCES}) {
      const bool matrix = which == HMM_COVARIANCES && shape.covariance % 2 == 1;
      for (size_t at = 0; at < get(fitted.model, which).size(); ++at) {
        for (const double nudge : {-1e-3, 1e-3}) {
          Arrays arrays = arrays_of(fitted.model);
          const double nudged = arrays[which][at] += nudge;
          if (matrix) arrays[which][at - at % 9 + at % 3 * 3 + at % 9 / 3] = nudged;
          REQUIRE(score(finish(builder(shape, arrays)), data) < fitted.summary.log_likelihood);
        }
      }
    }
  }
}

TEST_CASE("an iteration of Viterbi training is counting along the best paths") {
  for (const Shape& shape : all_shapes(3, 2, 1)) {
    INFO(name_of(shape));
    const ModelHandle model = random_model(shape, 5);
    Data data = draw(model, {300, 50, 1}, 1);
    const Fitted fitted =
        fit(builder(model), data, {.method = HMM_FIT_VITERBI, .max_iterations = 1});
    check_near({score(fitted.model, data)}, {fitted.summary.log_likelihood}, 1e-9);
    CHECK(fitted.history.back() < fitted.summary.log_likelihood);
    CHECK(fit(builder(model), data, {.method = HMM_FIT_VITERBI}).summary.stop_reason ==
          HMM_STOP_CONVERGED);
    data.labels.resize(data.offsets.back());
    call(hmm_viterbi_batch, model.get(), data.type(), data.values(), data.offsets.data(),
         data.count(), data.labels.data(), nullptr, nullptr);
    check_near(fitted.model, count(builder(model), data), 1e-12);
  }
}

TEST_CASE("a few labels give the states their numbers") {
  const Shape shape{.family = HMM_GAUSSIAN, .states = 3};
  const ModelHandle truth =
      finish(builder(shape, {{HMM_TRANSITIONS, {.8, .1, .1, .1, .8, .1, .1, .1, .8}},
                             {HMM_MEANS, {8, 0, 4}},
                             {HMM_COVARIANCES, {1, 1, 1}}}));
  std::vector<int32_t> states;
  Data data = draw(truth, {1500}, 1, &states);
  data.labels.assign(states.size(), HMM_MISSING);
  for (const int32_t state : {0, 1})
    data.labels[std::ranges::find(states, state) - states.begin()] = state;
  for (const hmm_fit_method method : {HMM_FIT_BAUM_WELCH, HMM_FIT_VITERBI}) {
    check_near(get(fit(builder(shape), data, {.method = method}).model, HMM_MEANS), {8, 0, 4}, 0.2);
  }
}

TEST_CASE("score rows train the chain as the model's own emissions would") {
  const Shape shape{.states = 2, .symbols = 3};
  const ModelHandle model = random_model(shape, 1);
  const Data data = draw(model, {200}, 1);
  const Values emissions = get(model, HMM_EMISSIONS);
  Values rows;
  for (const int32_t symbol : data.symbols) {
    rows.insert(rows.end(), {std::log(emissions[symbol]), std::log(emissions[3 + symbol])});
  }
  hmm_model* chain = nullptr;
  call(hmm_fit, builder({.family = HMM_EXTERNAL_SCORES, .states = 2}).get(), HMM_SCORES_FLOAT64,
       rows.data(), data.offsets.data(), 1, nullptr, nullptr, &chain, nullptr);
  const Fitted wanted =
      fit(builder(shape, {{HMM_EMISSIONS, emissions}}), data, {.frozen = 1U << HMM_EMISSIONS});
  check_near(get({chain, hmm_model_free}, HMM_TRANSITIONS), get(wanted.model, HMM_TRANSITIONS),
             1e-9);
}

}  // namespace
}  // namespace hmm::test
