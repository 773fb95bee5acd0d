#include "model/sample.h"

#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "base/error.h"
#include "base/pick.h"
#include "emission/emission.h"

namespace hmm {
namespace {

void check_type(const Model& model, hmm_data_type type) {
  if (model.emission() == nullptr) {
    fail(HMM_ERROR_UNSUPPORTED, "this model has no emissions of its own: only states can be drawn");
  }
  if (type != HMM_INT32 && type != HMM_FLOAT32 && type != HMM_FLOAT64) {
    fail(HMM_ERROR_ARGUMENT, "observations are drawn as HMM_INT32, HMM_FLOAT32 or HMM_FLOAT64");
  }
  static_cast<void>(model.emission()->check({type, nullptr, 0, model.shape().features}));
}

template <class Value>
void store(std::span<const double> values, size_t step, void* data) {
  Value* out = static_cast<Value*>(data) + step * values.size();
  for (const double value : values) {
    if (std::abs(value) > static_cast<double>(std::numeric_limits<Value>::max())) {
      fail(HMM_ERROR_LIMIT, "the draw ", value, " does not fit the data type");
    }
    *out++ = static_cast<Value>(value);
  }
}

}  // namespace

size_t sample(const Model& model, uint64_t seed, size_t capacity, int32_t* states,
              hmm_data_type type, void* data) {
  if (data != nullptr) check_type(model, type);
  const Parameters& parameters = model.parameters();
  const size_t count = model.states();
  std::vector<double> values(model.shape().features);
  Random chain_random(seed);
  Random emission_random(chain_random.bits());
  std::span<const double> weights = parameters.start;
  for (size_t step = 0; step < capacity; ++step) {
    const size_t state = pick(weights, chain_random);
    if (states != nullptr) states[step] = static_cast<int32_t>(state);
    if (data != nullptr) {
      model.emission()->sample(state, emission_random, values.data());
      if (type == HMM_INT32) store<int32_t>(values, step, data);
      if (type == HMM_FLOAT32) store<float>(values, step, data);
      if (type == HMM_FLOAT64) store<double>(values, step, data);
    }
    if (!parameters.end.empty() && chain_random.uniform() < parameters.end[state]) return step + 1;
    weights = std::span(parameters.transitions).subspan(state * count, count);
  }
  return capacity;
}

}  // namespace hmm
