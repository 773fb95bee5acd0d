#include "train/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "emission/gaussian_layout.h"

namespace hmm {
namespace {

// The arrays that merge by adding come first, then the others that cannot be negative.
constexpr size_t kAddedArrays = 5;
constexpr size_t kUnsignedArrays = 7;

template <class Value, class Owner>
std::array<std::span<Value>, 9> arrays_of(Owner& all) {
  return {all.start,           all.transitions,   all.end,
          all.symbols,         all.components,    all.moments.counts,
          all.moments.spreads, all.moments.means, all.moments.scatters};
}

}  // namespace

Statistics::Statistics(const Shape& shape)
    : start(shape.states), transitions(size_t{shape.states} * shape.states), end(shape.states) {
  if (shape.family == HMM_CATEGORICAL) {
    symbols.resize(checked_product(shape.symbols, row_stride(shape.states)));
  } else if (shape.family != HMM_EXTERNAL_SCORES) {
    moments = Moments::of_model(shape);
    if (shape.family == HMM_GAUSSIAN_MIXTURE) components.resize(GaussianLayout(shape).width());
  }
}

void Statistics::clear() {
  steps = 0;
  log_likelihood = 0;
  for (const std::span<double> array : arrays_of<double>(*this)) std::ranges::fill(array, 0.0);
}

void Statistics::merge(const Statistics& part) {
  moments.merge(part.moments);  // First, as only this can fail.
  steps += part.steps;
  log_likelihood += part.log_likelihood;
  const auto totals = arrays_of<double>(*this);
  const auto parts = arrays_of<const double>(part);
  for (size_t i = 0; i < kAddedArrays; ++i) {
    std::ranges::transform(totals[i], parts[i], totals[i].begin(), std::plus());
  }
}

std::vector<int32_t> Statistics::starved_states() const {
  const size_t states = start.size();
  std::vector<double> visits = start;
  for (size_t from = 0; from < states; ++from) {
    for (size_t to = 0; to < states; ++to) visits[to] += transitions[from * states + to];
  }
  std::vector<int32_t> starved;
  for (size_t state = 0; state < states; ++state) {
    if (visits[state] < kLeastWeight) starved.push_back(static_cast<int32_t>(state));
  }
  return starved;
}

void Statistics::check(const Shape& shape) const {
  const Statistics blank(shape);
  const auto wanted = arrays_of<const double>(blank);
  const auto arrays = arrays_of<const double>(*this);
  bool sound = std::isfinite(log_likelihood);
  for (size_t i = 0; i < arrays.size(); ++i) {
    sound = sound && arrays[i].size() == wanted[i].size() &&
            std::ranges::all_of(arrays[i], [&](double value) {
              return std::isfinite(value) && (i >= kUnsignedArrays || value >= 0);
            });
  }
  if (!sound) fail(HMM_ERROR_FORMAT, "the statistics are damaged: a count or a size is wrong");
}

}  // namespace hmm
