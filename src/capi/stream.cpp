// Online inference.
#include "model/stream.h"

#include "capi/barrier.h"
#include "capi/handles.h"
#include "model/inference.h"

using namespace hmm;
using namespace hmm::capi;

struct hmm_stream : Stream {
  using Stream::Stream;
};

hmm_status hmm_stream_create(const hmm_model* model, const hmm_stream_options* options,
                             hmm_stream** stream, hmm_error* error) {
  return guard_new(stream, error, [&] {
    const hmm_stream_options chosen = read_options(options);
    return hmm_stream(general_model(model), chosen.decoding, chosen.lag);
  });
}

hmm_status hmm_stream_push(hmm_stream* stream, hmm_data_type type, const void* data, size_t steps,
                           hmm_error* error) {
  return guard(error, [&] {
    Stream& open = required(stream, "stream");
    open.push(observations_for(open.model(), type, data, steps));
  });
}

hmm_status hmm_stream_predict(const hmm_stream* stream, uint64_t ahead, double* distribution,
                              double* log_likelihood, hmm_error* error) {
  return guard(error, [&] {
    const Stream& open = required(stream, "stream");
    if (distribution != nullptr) open.predict(ahead, {distribution, open.model().states()});
    set_optional(log_likelihood, open.log_likelihood());
  });
}

hmm_status hmm_stream_read(hmm_stream* stream, int32_t* states, size_t capacity, size_t* count,
                           hmm_error* error) {
  return guard(error, [&] {
    size_t& moved = required(count, "the pointer for the count") = 0;
    moved = required(stream, "stream").read(required_array(states, capacity, "states"));
  });
}

hmm_status hmm_stream_finish(hmm_stream* stream, hmm_error* error) {
  return guard(error, [&] { required(stream, "stream").finish(); });
}

hmm_status hmm_stream_reset(hmm_stream* stream, hmm_error* error) {
  return guard(error, [&] { required(stream, "stream").reset(); });
}

void hmm_stream_free(hmm_stream* stream) { delete stream; }
