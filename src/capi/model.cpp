// Models of any kind: loading, saving and naming.
#include "text/segmenter/model.h"

#include "base/files.h"
#include "base/utf8.h"
#include "capi/barrier.h"
#include "capi/handles.h"
#include "format/model_file.h"
#include "text/tagger/model.h"

using namespace hmm;
using namespace hmm::capi;

namespace {

const char* method_name(hmm_train_method method) {
  return method == HMM_TRAIN_COUNTS ? "counts" : "context";
}

void replace_text(std::string& text, const char* given, std::string_view what) {
  if (given == nullptr) return;
  text = given;
  if (find_invalid_utf8(text) != std::string::npos) fail(HMM_ERROR_ARGUMENT, what, " is not UTF-8");
}

}  // namespace

hmm_status hmm_model_load(const char* path, hmm_model** model, hmm_error* error) {
  return guard_new(model, error,
                   [&] { return hmm_model{read_model_file(&required(path, "path"))}; });
}

hmm_status hmm_model_load_memory(const void* bytes, size_t length, hmm_model** model,
                                 hmm_error* error) {
  return guard_new(model, error,
                   [&] { return hmm_model{read_model(required_bytes(bytes, length, "bytes"))}; });
}

hmm_status hmm_model_load_builtin(hmm_model_kind kind, hmm_model** model, hmm_error* error) {
  return guard_new(model, error, [&] { return hmm_model{open_embedded_model(kind)}; });
}

hmm_status hmm_model_save(const hmm_model* model, const char* path, hmm_format format,
                          hmm_error* error) {
  return guard(error, [&] {
    replace_file(&required(path, "path"), view(write_model(required(model, "model"), format)));
  });
}

hmm_status hmm_model_save_memory(const hmm_model* model, hmm_format format, void* bytes,
                                 size_t capacity, size_t* length, hmm_error* error) {
  return guard(error, [&] {
    copy_out<char>(write_model(required(model, "model"), format), static_cast<char*>(bytes),
                   capacity, length);
  });
}

void hmm_model_free(hmm_model* model) { delete model; }

hmm_status hmm_model_get_info(const hmm_model* model, hmm_model_info* info, hmm_error* error) {
  return guard(error, [&] {
    const StoredModel& stored = required(model, "model");
    hmm_model_info about{.name = stored.name.c_str(),
                         .notice = stored.notice.c_str(),
                         .method = "",
                         .kind = HMM_KIND_GENERAL,
                         .fingerprint = fingerprint_of(stored)};
    if (stored.segmenter) {
      about.kind = HMM_KIND_SEGMENTER;
      about.method = method_name(stored.segmenter->method());
    } else if (stored.tagger) {
      about.kind = HMM_KIND_TAGGER;
      about.method = method_name(stored.tagger->method());
    }
    write_struct(info, about, "info");
  });
}

hmm_status hmm_model_with_name(const hmm_model* model, const char* name, const char* notice,
                               hmm_model** named, hmm_error* error) {
  return guard_new(named, error, [&] {
    hmm_model copy = required(model, "model");
    replace_text(copy.name, name, "the name");
    replace_text(copy.notice, notice, "the notice");
    copy.checksum.reset();
    return copy;
  });
}
