// Dictionaries, segmenters and segmenting.
#include "base/files.h"
#include "capi/barrier.h"
#include "capi/text_call.h"
#include "capi/text_handles.h"
#include "format/model_file.h"

using namespace hmm;
using namespace hmm::capi;

hmm_segmenter hmm::capi::make_segmenter(const hmm_model* model, const hmm_dictionary* dictionary) {
  const auto make = [&](const hmm_model& stored) {
    return hmm_segmenter{Segmenter(segmenter_model(&stored), dictionary), fingerprint_of(stored)};
  };
  return model != nullptr ? make(*model) : make({open_embedded_model(HMM_KIND_SEGMENTER)});
}

hmm_status hmm_dictionary_load(const char* path, hmm_dictionary** dictionary, hmm_error* error) {
  return guard_new(dictionary, error, [&] {
    required(path, "path");
    return hmm_dictionary{Dictionary(view(read_utf8_file(path, kMaxDictionaryBytes)), path)};
  });
}

hmm_status hmm_dictionary_load_memory(const char* text, size_t length, hmm_dictionary** dictionary,
                                      hmm_error* error) {
  return guard_new(dictionary, error, [&] {
    return hmm_dictionary{Dictionary(required_bytes(text, length, "text"), "")};
  });
}

void hmm_dictionary_free(hmm_dictionary* dictionary) { delete dictionary; }

hmm_status hmm_segmenter_create(const hmm_model* model, const hmm_dictionary* dictionary,
                                hmm_segmenter** segmenter, hmm_error* error) {
  return guard_new(segmenter, error, [&] { return make_segmenter(model, dictionary); });
}

void hmm_segmenter_free(hmm_segmenter* segmenter) { delete segmenter; }

hmm_status hmm_segment(const hmm_segmenter* segmenter, const void* text, size_t length,
                       const hmm_text_options* options, hmm_token* tokens, size_t token_capacity,
                       void* terms, size_t term_capacity, hmm_text_result* result,
                       hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    const Segmenter& cutter = required(segmenter, "segmenter").segmenter;
    const TextCall call = read_text_options(options);
    TokenBuffer out = token_buffer(tokens, token_capacity, terms, term_capacity);
    check_text_length(length);
    with_scratch<SegmenterScratch>(workspace, [&](SegmenterScratch& scratch) {
      const Segmented extent = with_text(call.encoding, text, length, [&](auto units) {
        return cutter.segment(units, call.options, out, scratch);
      });
      report_tokens(out, extent, result);
    });
  });
}

hmm_status hmm_segment_batch(const hmm_segmenter* segmenter, const void* text,
                             const uint64_t* offsets, size_t count, const hmm_text_options* options,
                             hmm_token* tokens, size_t token_capacity, uint64_t* token_offsets,
                             void* terms, size_t term_capacity, hmm_text_result* result,
                             hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    const Segmenter& cutter = required(segmenter, "segmenter").segmenter;
    const TextCall call = read_text_options(options);
    if (call.options.has(HMM_TEXT_CONTINUES)) {
      fail(HMM_ERROR_ARGUMENT, "HMM_TEXT_CONTINUES is not for batches");
    }
    TokenBuffer out = token_buffer(tokens, token_capacity, terms, term_capacity);
    const std::span<const uint64_t> starts = required_offsets(offsets, count, "offsets");
    Segmented all{static_cast<size_t>(starts.back()), 0};
    check_text_length(all.consumed);
    required(token_offsets, "token_offsets") = 0;
    with_scratch<SegmenterScratch>(workspace, [&](SegmenterScratch& scratch) {
      with_text(call.encoding, text, all.consumed, [&](auto units) {
        for (size_t i = 0; i < count; ++i) {
          const auto item = units.substr(static_cast<size_t>(starts[i]),
                                         static_cast<size_t>(starts[i + 1] - starts[i]));
          all.positions += cutter.segment(item, call.options, out, scratch).positions;
          token_offsets[i + 1] = out.token_count;
        }
      });
    });
    report_tokens(out, all, result);
  });
}

hmm_status hmm_segmenter_fingerprint(const hmm_segmenter* segmenter,
                                     const hmm_text_options* options, uint64_t* fingerprint,
                                     hmm_error* error) {
  return guard(error, [&] {
    const hmm_segmenter& handle = required(segmenter, "segmenter");
    required(fingerprint, "fingerprint") =
        handle.segmenter.fingerprint(handle.model_fingerprint, read_text_options(options).options);
  });
}
