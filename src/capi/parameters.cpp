// Reading a general model back.
#include "capi/barrier.h"
#include "capi/handles.h"
#include "model/model.h"

using namespace hmm;
using namespace hmm::capi;

hmm_status hmm_model_get_shape(const hmm_model* model, hmm_shape* shape, hmm_error* error) {
  return guard(error, [&] {
    const Shape& own = general_model(model)->shape();
    write_struct(shape,
                 hmm_shape{.family = own.family,
                           .covariance = own.covariance,
                           .states = own.states,
                           .symbols = own.symbols,
                           .features = own.features,
                           .components = own.components},
                 "shape");
  });
}

hmm_status hmm_model_get(const hmm_model* model, hmm_parameter parameter, double* values,
                         size_t capacity, size_t* count, hmm_error* error) {
  return guard(error, [&] {
    copy_out<double>(general_model(model)->parameters().array(parameter), values, capacity, count);
  });
}

const char* hmm_model_name(const hmm_model* model, hmm_names which, size_t index) {
  if (model == nullptr || !model->general || which < 0 || which > HMM_FEATURE_NAMES) return nullptr;
  const std::vector<std::string>& names = model->general->parameters().names(which);
  return index < names.size() ? names[index].c_str() : nullptr;
}

hmm_status hmm_model_encode(const hmm_model* model, const char* names, const uint64_t* offsets,
                            size_t count, int32_t* symbols, hmm_error* error) {
  return guard(error, [&] {
    const Model& general = *general_model(model);
    if (general.shape().family != HMM_CATEGORICAL) {
      fail(HMM_ERROR_UNSUPPORTED, "only a categorical model has symbols");
    }
    const auto bounds = required_offsets(offsets, count, "offsets");
    const std::string_view text = required_bytes(names, bounds.back(), "names");
    required_array(symbols, count, "symbols");
    for (size_t i = 0; i < count; ++i) {
      const std::string_view name = text.substr(bounds[i], bounds[i + 1] - bounds[i]);
      const std::optional<int32_t> symbol = general.find_symbol(name);
      if (!symbol) fail(HMM_ERROR_DATA, "the model has no symbol ", quote(name));
      symbols[i] = *symbol;
    }
  });
}
