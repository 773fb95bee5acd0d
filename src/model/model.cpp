#include "model/model.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "emission/categorical.h"
#include "trellis/chain.h"

namespace hmm {
namespace {

void require_all_arrays(const Parameters& parameters) {
  for (hmm_parameter which = HMM_TRANSITIONS; which <= HMM_WEIGHTS; ++which) {
    const bool needed = which != HMM_END && array_size(parameters.shape, which) > 0;
    if (needed && parameters.array(which).empty()) {
      fail(HMM_ERROR_MODEL, "the ", array_name(which), " are missing");
    }
  }
}

std::unique_ptr<Emission> make_emission(const Parameters& parameters) {
  const Shape& shape = parameters.shape;
  switch (shape.family) {
    case HMM_EXTERNAL_SCORES: return nullptr;
    case HMM_CATEGORICAL: return make_categorical(shape, parameters.emission.probabilities);
    default: return make_numeric_emission(shape, parameters.emission, parameters.state_names);
  }
}

}  // namespace

Model::Model() = default;
Model::~Model() = default;

Model::Model(Parameters parameters) : parameters_(std::move(parameters)) { build(); }

void Model::build() {
  check_and_normalise(parameters_);
  require_all_arrays(parameters_);
  if (parameters_.start.empty()) {
    parameters_.start.assign(states(), 1 / static_cast<double>(states()));
  }
  emission_ = make_emission(parameters_);
  chain_ = std::make_unique<const Chain>(
      Chain::from_probabilities(parameters_.start, parameters_.transitions, parameters_.end));
}

std::optional<int32_t> Model::find_symbol(std::string_view name) const {
  const std::vector<std::string>& names = parameters_.symbol_names;
  if (names.empty()) {
    uint32_t symbol = 0;
    const char* end = name.data() + name.size();
    const auto [rest, error] = std::from_chars(name.data(), end, symbol);
    if (error != std::errc() || rest != end || symbol >= shape().symbols) return std::nullopt;
    return static_cast<int32_t>(symbol);
  }
  const auto name_of = [&](int32_t symbol) { return std::string_view(names[symbol]); };
  const std::vector<int32_t>& sorted = symbols_by_name_.get([&] {
    std::vector<int32_t> symbols(names.size());
    std::iota(symbols.begin(), symbols.end(), 0);
    std::ranges::sort(symbols, {}, name_of);
    return symbols;
  });
  for (const std::string_view wanted : {name, std::string_view(kUnknownSymbol)}) {
    const auto found = std::ranges::lower_bound(sorted, wanted, {}, name_of);
    if (found != sorted.end() && name_of(*found) == wanted) return *found;
  }
  return std::nullopt;
}

}  // namespace hmm
