// The C API with owning pointers and exceptions.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace hmm::cli {

struct Free {
  void operator()(hmm_model* handle) const { hmm_model_free(handle); }
  void operator()(hmm_builder* handle) const { hmm_builder_free(handle); }
  void operator()(hmm_report* handle) const { hmm_report_free(handle); }
  void operator()(hmm_stream* handle) const { hmm_stream_free(handle); }
  void operator()(hmm_statistics* handle) const { hmm_statistics_free(handle); }
  void operator()(hmm_workspace* handle) const { hmm_workspace_free(handle); }
  void operator()(hmm_dictionary* handle) const { hmm_dictionary_free(handle); }
  void operator()(hmm_segmenter* handle) const { hmm_segmenter_free(handle); }
  void operator()(hmm_tagger* handle) const { hmm_tagger_free(handle); }
  void operator()(hmm_corpus* handle) const { hmm_corpus_free(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Free>;

// Adds the error argument.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  hmm_error error;
  if (function(arguments..., &error) != HMM_OK) throw Error(error.status, error.message);
}

// Adds the new handle's argument too.
template <class Handle, class Function, class... Arguments>
Owned<Handle> make(Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  call(function, arguments..., &handle);
  return Owned<Handle>(handle);
}

// Strings end to end, as the C API takes them.
struct StringBatch {
  std::string text;
  std::vector<uint64_t> offsets{0};

  void add(std::string_view item) {
    text += item;
    offsets.push_back(text.size());
  }
  [[nodiscard]] size_t size() const { return offsets.size() - 1; }
};

}  // namespace hmm::cli
