// Models from arrays.
#include "capi/builder.h"

#include "capi/barrier.h"
#include "capi/handles.h"

using namespace hmm;
using namespace hmm::capi;

namespace {

Specification specify(const hmm_shape& given) {
  return Specification({.shape = {given.family, given.covariance, given.states, given.symbols,
                                  std::max(given.features, 1U), std::max(given.components, 1U)}});
}

}  // namespace

hmm_status hmm_model_create_categorical(uint32_t states, uint32_t symbols, const double* start,
                                        const double* transitions, const double* end,
                                        const double* emissions, hmm_model** model,
                                        hmm_error* error) {
  return guard_new(model, error, [&] {
    Specification specification =
        specify({.family = HMM_CATEGORICAL, .states = states, .symbols = symbols});
    const auto set = [&](hmm_parameter which, const double* values) {
      const size_t size = array_size(specification.shape(), which);
      specification.set(which, required_array(values, size, array_name(which)));
    };
    if (start != nullptr) set(HMM_START, start);
    set(HMM_TRANSITIONS, transitions);
    if (end != nullptr) set(HMM_END, end);
    set(HMM_EMISSIONS, emissions);
    return model_handle(specification.finish());
  });
}

hmm_status hmm_builder_create(const hmm_shape* shape, hmm_builder** builder, hmm_error* error) {
  return guard_new(builder, error, [&] {
    return hmm_builder{specify(read_options(&required(shape, "the shape")))};
  });
}

hmm_status hmm_builder_from_model(const hmm_model* model, hmm_builder** builder, hmm_error* error) {
  return guard_new(builder, error,
                   [&] { return hmm_builder{Specification(general_model(model)->parameters())}; });
}

hmm_status hmm_builder_set(hmm_builder* builder, hmm_parameter parameter, const double* values,
                           size_t count, hmm_error* error) {
  return guard(error, [&] {
    required(builder, "the builder")
        .specification.set(parameter, required_array(values, count, "the array of values"));
  });
}

hmm_status hmm_builder_set_names(hmm_builder* builder, hmm_names which, const char* names,
                                 const uint64_t* offsets, size_t count, hmm_error* error) {
  return guard(error, [&] {
    Specification& specification = required(builder, "the builder").specification;
    check_limit(count, int{HMM_MAX_SYMBOLS}, "names");
    const auto bounds = required_offsets(offsets, count, "the offsets");
    const std::string_view text = required_bytes(names, bounds.back(), "the text of the names");
    std::vector<std::string> all;
    all.reserve(count);
    for (size_t i = 0; i < count; ++i) {
      all.emplace_back(text.substr(bounds[i], bounds[i + 1] - bounds[i]));
    }
    specification.set_names(which, std::move(all));
  });
}

hmm_status hmm_builder_finish(const hmm_builder* builder, hmm_model** model, hmm_error* error) {
  return guard_new(model, error, [&] {
    return model_handle(required(builder, "the builder").specification.finish());
  });
}

void hmm_builder_free(hmm_builder* builder) { delete builder; }
