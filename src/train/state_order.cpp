#include "train/state_order.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace hmm {
namespace {

// For each place, the block that goes there.
using Order = std::vector<size_t>;

// The order of equal blocks of keys, compared as words are.
Order sorted_order(std::span<const double> keys, size_t blocks) {
  const size_t each = keys.size() / blocks;
  Order order(blocks);
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::stable_sort(order, [&](size_t a, size_t b) {
    return std::ranges::lexicographical_compare(keys.subspan(a * each, each),
                                                keys.subspan(b * each, each));
  });
  return order;
}

void reorder(std::span<double> values, const Order& order) {
  const size_t each = values.size() / order.size();
  const std::vector<double> before(values.begin(), values.end());
  for (size_t place = 0; place < order.size(); ++place) {
    std::copy_n(before.data() + order[place] * each, each, values.data() + place * each);
  }
}

std::span<double> part_of(std::vector<double>& values, size_t state, const Shape& shape) {
  const size_t each = values.size() / shape.states;
  return std::span(values).subspan(state * each, each);
}

void reorder_states(Parameters& parameters, const Order& order) {
  const Shape& shape = parameters.shape;
  const bool one_covariance =
      shape.family == HMM_GAUSSIAN && shape.covariance == HMM_COVARIANCE_TIED;
  for (hmm_parameter which = HMM_START; which <= HMM_WEIGHTS; ++which) {
    if (which != HMM_COVARIANCES || !one_covariance) reorder(parameters.array(which), order);
  }
  for (size_t state = 0; state < shape.states; ++state) {
    reorder(part_of(parameters.transitions, state, shape), order);
  }
}

// The mean of what each state emits.
std::vector<double> state_keys(const Parameters& parameters) {
  const Shape& shape = parameters.shape;
  const EmissionParameters& emission = parameters.emission;
  if (shape.family == HMM_POISSON) return emission.rates;
  if (shape.family == HMM_GAUSSIAN) return emission.means;
  std::vector<double> keys(size_t{shape.states} * shape.features);
  for (size_t at = 0; at < emission.probabilities.size(); ++at) {
    keys[at / shape.symbols] +=
        emission.probabilities[at] * static_cast<double>(at % shape.symbols);
  }
  for (size_t at = 0; at < emission.means.size(); ++at) {
    const size_t gaussian = at / shape.features;
    keys[gaussian / shape.components * shape.features + at % shape.features] +=
        emission.weights[gaussian] * emission.means[at];
  }
  return keys;
}

}  // namespace

void sort_states(const Specification& specification, Parameters& fitted,
                 std::vector<int32_t>& some_states) {
  if (!specification.lacks_emissions()) return;
  const Order order = sorted_order(state_keys(fitted), fitted.shape.states);
  const Parameters given = specification.completed();
  Parameters reordered = given;
  reorder_states(reordered, order);
  if (reordered != given) return;

  reorder_states(fitted, order);
  for (int32_t& state : some_states) {
    state =
        static_cast<int32_t>(std::ranges::find(order, static_cast<size_t>(state)) - order.begin());
  }
  std::ranges::sort(some_states);
}

void sort_components(const Specification& specification, Parameters& fitted) {
  if (!specification.lacks(HMM_WEIGHTS) || !specification.lacks(HMM_MEANS) ||
      !specification.lacks(HMM_COVARIANCES)) {
    return;
  }
  const Shape& shape = fitted.shape;
  EmissionParameters& emission = fitted.emission;
  for (size_t state = 0; state < shape.states; ++state) {
    const Order order = sorted_order(part_of(emission.means, state, shape), shape.components);
    reorder(part_of(emission.means, state, shape), order);
    reorder(part_of(emission.weights, state, shape), order);
    if (shape.covariance != HMM_COVARIANCE_TIED) {
      reorder(part_of(emission.covariances, state, shape), order);
    }
  }
}

}  // namespace hmm
