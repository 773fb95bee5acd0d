// What the fuzzers share: each status must be a clean one, and whatever loads must be safe to use.
#pragma once

#include <hmm/hmm.h>

#include <cstdint>
#include <source_location>
#include <string_view>
#include <vector>

#include "cli/library.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace hmm::fuzz {

using cli::make;
using cli::Owned;

inline std::string_view as_text(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// Aborts, which the fuzzer reports.
void require(bool condition, std::source_location place = std::source_location::current());

// Whether the call succeeded; it may fail, but not by a fault of the library.
template <class Function, class... Arguments>
bool attempt(Function function, Arguments... arguments) {
  const hmm_status status = function(arguments..., nullptr);
  require(status != HMM_ERROR_INTERNAL);
  return status == HMM_OK;
}

// Null if the call failed.
template <class Handle, class Function, class... Arguments>
Owned<Handle> attempt_to_make(Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  attempt(function, arguments..., &handle);
  return Owned<Handle>(handle);
}

// Saved and loaded again, which must change nothing.
Owned<hmm_model> reloaded(const hmm_model* model, hmm_format format);

// Every mode and both encodings; checks the offsets, the terms and the phrase promise.
void exercise_segmenter(const hmm_segmenter* segmenter, std::string_view text, uint32_t flags = 0);
void exercise_tagger(const hmm_tagger* tagger, std::string_view text);
void exercise_model(const hmm_model* model);

}  // namespace hmm::fuzz
