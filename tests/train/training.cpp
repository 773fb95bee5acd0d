#include "train/training.h"

#include <cmath>

#include "oracle/densities.h"

namespace hmm::test {
namespace {

Values random_rows(size_t rows, size_t length, double diagonal, Random& random) {
  Values values(rows * length);
  for (size_t row = 0; row < rows; ++row) {
    double sum = 0;
    for (size_t i = 0; i < length; ++i) {
      sum += values[row * length + i] = 0.1 + random.uniform() + (i == row ? diagonal : 0);
    }
    for (size_t i = 0; i < length; ++i) values[row * length + i] /= sum;
  }
  return values;
}

}  // namespace

const void* Data::values() const {
  return reals.empty() ? static_cast<const void*>(symbols.data()) : reals.data();
}

Data symbols(std::vector<int32_t> values) {
  const uint64_t steps = values.size();
  return {.symbols = std::move(values), .offsets = {0, steps}};
}

Data reals(Values values) {
  const uint64_t steps = values.size();
  return {.reals = std::move(values), .offsets = {0, steps}};
}

Data draw(const ModelHandle& model, const std::vector<size_t>& lengths, uint64_t seed,
          std::vector<int32_t>* states) {
  hmm_shape shape{sizeof shape};
  call(hmm_model_get_shape, model.get(), &shape);
  const bool discrete = shape.family == HMM_CATEGORICAL;
  Data data{.offsets = {0}};
  for (const size_t length : lengths) {
    std::vector<int32_t> path(length);
    std::vector<int32_t> drawn_symbols(discrete ? length : 0);
    Values drawn_reals(discrete ? 0 : length * shape.features);
    size_t steps = 0;
    call(hmm_sample, model.get(), seed * 100003 + data.count(), length, path.data(),
         discrete ? HMM_INT32 : HMM_FLOAT64,
         discrete ? static_cast<void*>(drawn_symbols.data()) : drawn_reals.data(), &steps);
    data.offsets.push_back(data.offsets.back() + steps);
    data.symbols.insert(data.symbols.end(), drawn_symbols.data(),
                        drawn_symbols.data() + (discrete ? steps : 0));
    data.reals.insert(data.reals.end(), drawn_reals.data(),
                      drawn_reals.data() + (discrete ? 0 : steps * shape.features));
    if (states != nullptr) states->insert(states->end(), path.data(), path.data() + steps);
  }
  return data;
}

BuilderHandle builder(const Shape& shape, const Arrays& arrays) {
  const hmm_shape given{sizeof given,  shape.family,   shape.covariance, shape.states,
                        shape.symbols, shape.features, shape.components};
  hmm_builder* made = nullptr;
  call(hmm_builder_create, &given, &made);
  BuilderHandle owned(made, hmm_builder_free);
  for (const auto& [which, values] : arrays) {
    call(hmm_builder_set, made, which, values.data(), values.size());
  }
  return owned;
}

BuilderHandle builder(const ModelHandle& model) {
  hmm_builder* made = nullptr;
  call(hmm_builder_from_model, model.get(), &made);
  return {made, hmm_builder_free};
}

void set_names(const BuilderHandle& builder, hmm_names which,
               const std::vector<std::string>& names) {
  std::string text;
  std::vector<uint64_t> offsets = {0};
  for (const std::string& name : names) offsets.push_back((text += name).size());
  call(hmm_builder_set_names, builder.get(), which, text.data(), offsets.data(), names.size());
}

ModelHandle finish(const BuilderHandle& builder) {
  hmm_model* made = nullptr;
  call(hmm_builder_finish, builder.get(), &made);
  return {made, hmm_model_free};
}

ModelHandle random_model(const Shape& shape, uint64_t seed) {
  Random random(seed);
  const EmissionParameters numeric = random_numeric_parameters(shape, random);
  return finish(
      builder(shape, {{HMM_START, random_rows(1, shape.states, 0, random)},
                      {HMM_TRANSITIONS, random_rows(shape.states, shape.states, 3, random)},
                      {HMM_EMISSIONS, random_rows(shape.states, shape.symbols, 3, random)},
                      {HMM_RATES, numeric.rates},
                      {HMM_MEANS, numeric.means},
                      {HMM_COVARIANCES, numeric.covariances},
                      {HMM_WEIGHTS, numeric.weights}}));
}

Values get(const ModelHandle& model, hmm_parameter which) {
  size_t size = 0;
  hmm_model_get(model.get(), which, nullptr, 0, &size, nullptr);
  Values values(size);
  call(hmm_model_get, model.get(), which, values.data(), size, &size);
  return values;
}

Arrays arrays_of(const ModelHandle& model) {
  Arrays arrays;
  for (hmm_parameter which = HMM_START; which <= HMM_WEIGHTS; ++which)
    arrays[which] = get(model, which);
  return arrays;
}

double score(const ModelHandle& model, const Data& data) {
  Values each(data.count());
  call(hmm_forward_batch, model.get(), data.type(), data.values(), data.offsets.data(),
       data.count(), each.data(), nullptr);
  double sum = 0;
  for (const double one : each) sum += one;
  return sum;
}

Fitted fit(const BuilderHandle& builder, const Data& data, hmm_fit_options options) {
  options.size = sizeof options;
  hmm_model* model = nullptr;
  hmm_report* report = nullptr;
  call(hmm_fit, builder.get(), data.type(), data.values(), data.offsets.data(), data.count(),
       data.known(), &options, &model, &report);
  hmm_fit_summary summary{sizeof summary};
  call(hmm_report_get, report, &summary);
  Fitted fitted{{model, hmm_model_free},
                summary,
                {summary.history, summary.history + summary.history_length},
                {summary.starved_states, summary.starved_states + summary.starved_count}};
  hmm_report_free(report);
  return fitted;
}

ModelHandle count(const BuilderHandle& builder, const Data& data, hmm_fit_options options) {
  options.size = sizeof options;
  hmm_model* model = nullptr;
  call(hmm_count, builder.get(), data.type(), data.values(), data.offsets.data(), data.count(),
       data.known(), &options, &model);
  return {model, hmm_model_free};
}

StatisticsHandle statistics_for(const ModelHandle& model) {
  hmm_statistics* made = nullptr;
  call(hmm_statistics_create, model.get(), &made);
  return {made, hmm_statistics_free};
}

void add(const StatisticsHandle& statistics, const Data& data, hmm_fit_options options) {
  options.size = sizeof options;
  call(hmm_statistics_add, statistics.get(), data.type(), data.values(), data.offsets.data(),
       data.count(), data.known(), &options);
}

std::string save(const StatisticsHandle& statistics) {
  size_t length = 0;
  CHECK(hmm_statistics_save_memory(statistics.get(), nullptr, 0, &length, nullptr) ==
        HMM_ERROR_BUFFER_TOO_SMALL);
  std::string bytes(length, '\0');
  call(hmm_statistics_save_memory, statistics.get(), bytes.data(), length, &length);
  return bytes;
}

StatisticsHandle load(const ModelHandle& model, std::string_view bytes) {
  hmm_statistics* loaded = nullptr;
  call(hmm_statistics_load_memory, model.get(), bytes.data(), bytes.size(), &loaded);
  return {loaded, hmm_statistics_free};
}

ModelHandle update(const StatisticsHandle& statistics, hmm_fit_options options) {
  options.size = sizeof options;
  hmm_model* model = nullptr;
  call(hmm_statistics_update, statistics.get(), &options, &model);
  return {model, hmm_model_free};
}

ModelHandle iterate(const ModelHandle& model, const Data& data, hmm_fit_options options) {
  const StatisticsHandle statistics = statistics_for(model);
  add(statistics, data, options);
  return update(statistics, options);
}

void check_near(const Values& found, const Values& wanted, double tolerance) {
  REQUIRE(found.size() == wanted.size());
  for (size_t i = 0; i < wanted.size(); ++i) {
    INFO("value ", i, " is ", found[i], "; wanted ", wanted[i]);
    REQUIRE(std::abs(found[i] - wanted[i]) <= tolerance);
  }
}

void check_near(const ModelHandle& found, const ModelHandle& wanted, double tolerance) {
  for (hmm_parameter which = HMM_START; which <= HMM_WEIGHTS; ++which) {
    INFO("parameter ", which);
    check_near(get(found, which), get(wanted, which), tolerance);
  }
}

std::vector<Shape> all_shapes(uint32_t states, uint32_t features, uint32_t components) {
  std::vector<Shape> shapes = numeric_shapes(states, features, components);
  shapes.push_back({.states = states, .symbols = 6});
  return shapes;
}

std::string name_of(const Shape& shape) {
  return concat("family ", shape.family, ", covariance ", shape.covariance, ", ", shape.states,
                " states, ", shape.features, " features");
}

}  // namespace hmm::test
