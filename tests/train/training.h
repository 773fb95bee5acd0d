// The training calls of the C API, as values that free themselves and throw on failure.
#pragma once

#include <doctest/doctest.h>
#include <hmm/hmm.h>

#include <limits>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/library.h"
#include "emission/parameters.h"
#include "support/errors.h"

namespace hmm::test {

inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

using Values = std::vector<double>;
using Arrays = std::map<hmm_parameter, Values>;
using ModelHandle = std::shared_ptr<hmm_model>;
using BuilderHandle = std::shared_ptr<hmm_builder>;
using StatisticsHandle = std::shared_ptr<hmm_statistics>;

using cli::call;

// Sequences of symbols or of reals.
struct Data {
  std::vector<int32_t> symbols;
  Values reals;
  std::vector<uint64_t> offsets;
  std::vector<int32_t> labels;

  [[nodiscard]] hmm_data_type type() const { return reals.empty() ? HMM_INT32 : HMM_FLOAT64; }
  [[nodiscard]] const void* values() const;
  [[nodiscard]] size_t count() const { return offsets.size() - 1; }
  [[nodiscard]] const int32_t* known() const { return labels.empty() ? nullptr : labels.data(); }
};

// One sequence, of one feature.
Data symbols(std::vector<int32_t> values);
Data reals(Values values);

// With the states that were drawn in `states`, unless that is null.
Data draw(const ModelHandle& model, const std::vector<size_t>& lengths, uint64_t seed,
          std::vector<int32_t>* states = nullptr);

BuilderHandle builder(const Shape& shape, const Arrays& arrays = {});
BuilderHandle builder(const ModelHandle& model);
void set_names(const BuilderHandle& builder, hmm_names which,
               const std::vector<std::string>& names);
ModelHandle finish(const BuilderHandle& builder);

// Of any family, with a chain that tends to stay.
ModelHandle random_model(const Shape& shape, uint64_t seed);

Values get(const ModelHandle& model, hmm_parameter which);
Arrays arrays_of(const ModelHandle& model);
double score(const ModelHandle& model, const Data& data);

struct Fitted {
  ModelHandle model;
  hmm_fit_summary summary;  // without its pointers
  Values history;
  std::vector<int32_t> starved;
};

// These set the options' size.
Fitted fit(const BuilderHandle& builder, const Data& data, hmm_fit_options options = {});
ModelHandle count(const BuilderHandle& builder, const Data& data, hmm_fit_options options = {});
StatisticsHandle statistics_for(const ModelHandle& model);
void add(const StatisticsHandle& statistics, const Data& data, hmm_fit_options options = {});
std::string save(const StatisticsHandle& statistics);
StatisticsHandle load(const ModelHandle& model, std::string_view bytes);
ModelHandle update(const StatisticsHandle& statistics, hmm_fit_options options = {});

// One iteration, through statistics.
ModelHandle iterate(const ModelHandle& model, const Data& data, hmm_fit_options options = {});

void check_near(const Values& found, const Values& wanted, double tolerance);
void check_near(const ModelHandle& found, const ModelHandle& wanted, double tolerance);

// The categorical family and every numeric one.
std::vector<Shape> all_shapes(uint32_t states, uint32_t features, uint32_t components);

std::string name_of(const Shape& shape);

}  // namespace hmm::test
