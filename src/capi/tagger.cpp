// Taggers: tagging, training and evaluation.
#include "text/tagger/tagger.h"

#include "capi/barrier.h"
#include "capi/corpus.h"
#include "capi/text_call.h"
#include "capi/text_handles.h"
#include "format/embedded_models.h"
#include "format/model_file.h"
#include "text/tagger_training/evaluation.h"
#include "text/tagger_training/training.h"

using namespace hmm;
using namespace hmm::capi;

struct hmm_tagger {
  Tagger tagger;
};

namespace {

std::optional<Segmenter> segmenter_or_embedded(const hmm_segmenter* segmenter) {
  if (segmenter != nullptr) return segmenter->segmenter;
  if (embedded_segmenter_bytes().empty()) return std::nullopt;
  return make_segmenter(nullptr, nullptr).segmenter;
}

// Tags the words [first, end) of a batch, as one sentence.
template <class Unit>
void tag_sentence(const Tagger& tagger, const Unit* text, std::span<const uint64_t> offsets,
                  size_t first, size_t end, int32_t* tags, float* confidences,
                  TaggerScratch& scratch) {
  WordToTag* words = scratch.words.reserve(end - first);
  for (size_t i = first; i < end; ++i) {
    words[i - first] = {static_cast<uint32_t>(offsets[i]), static_cast<uint32_t>(offsets[i + 1])};
  }
  tagger.tag_words(text, {words, end - first}, tags + first,
                   confidences == nullptr ? nullptr : confidences + first, scratch);
}

}  // namespace

hmm_status hmm_tagger_create(const hmm_model* model, const hmm_segmenter* segmenter,
                             hmm_tagger** tagger, hmm_error* error) {
  return guard_new(tagger, error, [&] {
    auto tables =
        model != nullptr ? tagger_model(model) : open_embedded_model(HMM_KIND_TAGGER).tagger;
    return hmm_tagger{Tagger(std::move(tables), segmenter_or_embedded(segmenter))};
  });
}

void hmm_tagger_free(hmm_tagger* tagger) { delete tagger; }

size_t hmm_tagger_tag_count(const hmm_tagger* tagger) {
  return tagger == nullptr ? 0 : tagger->tagger.tag_names().size();
}

const char* hmm_tagger_tag_name(const hmm_tagger* tagger, int32_t tag) {
  if (tag < 0 || static_cast<size_t>(tag) >= hmm_tagger_tag_count(tagger)) return nullptr;
  return tagger->tagger.tag_names()[tag].c_str();
}

hmm_status hmm_tag(const hmm_tagger* tagger, const void* text, size_t length,
                   const hmm_text_options* options, hmm_token* tokens, float* confidences,
                   size_t token_capacity, void* terms, size_t term_capacity,
                   hmm_text_result* result, hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    const Tagger& self = required(tagger, "tagger").tagger;
    const TextCall call = read_text_options(options);
    check_text_length(length);
    TokenBuffer out = token_buffer(tokens, token_capacity, terms, term_capacity);
    with_scratch<TaggerScratch>(workspace, [&](TaggerScratch& scratch) {
      const Segmented extent = with_text(call.encoding, text, length, [&](auto view) {
        return self.tag(view, call.options, out, confidences, scratch);
      });
      report_tokens(out, extent, result);
    });
  });
}

hmm_status hmm_tag_words(const hmm_tagger* tagger, hmm_encoding encoding, const void* text,
                         const uint64_t* word_offsets, size_t word_count,
                         const uint64_t* sentence_offsets, size_t sentence_count, int32_t* tags,
                         float* confidences, hmm_workspace* workspace, hmm_error* error) {
  return guard(error, [&] {
    const Tagger& self = required(tagger, "tagger").tagger;
    if (encoding != HMM_UTF8 && encoding != HMM_UTF16) {
      fail(HMM_ERROR_ARGUMENT, "unknown encoding ", encoding);
    }
    check_limit(word_count, size_t{HMM_MAX_STEPS}, "words in one call");
    const auto words = required_offsets(word_offsets, word_count, "word_offsets");
    const auto length = static_cast<size_t>(words.back());
    check_text_length(length);
    const std::array<uint64_t, 2> one_sentence = {0, word_count};
    const auto sentences =
        sentence_offsets == nullptr
            ? std::span<const uint64_t>(one_sentence)
            : required_offsets(sentence_offsets, sentence_count, "sentence_offsets");
    if (sentences.back() != word_count) {
      fail(HMM_ERROR_ARGUMENT, "sentence_offsets end at ", sentences.back(), " but there are ",
           word_count, " words");
    }
    required_array(tags, word_count, "tags");
    with_scratch<TaggerScratch>(workspace, [&](TaggerScratch& scratch) {
      with_text(encoding, text, length, [&](auto view) {
        for (size_t i = 0; i + 1 < sentences.size(); ++i) {
          tag_sentence(self, view.data(), words, static_cast<size_t>(sentences[i]),
                       static_cast<size_t>(sentences[i + 1]), tags, confidences, scratch);
        }
      });
    });
  });
}

hmm_status hmm_train_tagger(const hmm_corpus* corpus, const hmm_model* base,
                            const hmm_train_options* options, hmm_model** model, hmm_error* error) {
  return guard_new(model, error, [&] {
    const hmm_train_options given = read_options(options);
    if (given.method != HMM_TRAIN_CONTEXT && given.method != HMM_TRAIN_COUNTS) {
      fail(HMM_ERROR_ARGUMENT, "unknown method ", given.method);
    }
    TaggerModel trained = train_tagger(required(corpus, "corpus"),
                                       base == nullptr ? nullptr : tagger_model(base).get(),
                                       {given.method, given.iterations, given.seed,
                                        Progress(given.progress, given.progress_context)});
    // A model that continues still owes its sources their credit.
    return hmm_model{{.tagger = std::make_shared<const TaggerModel>(std::move(trained)),
                      .notice = base == nullptr ? "" : base->notice}};
  });
}

hmm_status hmm_evaluate_tagger(const hmm_tagger* tagger, const hmm_corpus* gold,
                               hmm_evaluation* evaluation, uint64_t* confusions, hmm_error* error) {
  return guard(error, [&] {
    const TaggerEvaluation result = evaluate_tagger(required(tagger, "tagger").tagger,
                                                    required(gold, "gold"), confusions != nullptr);
    write_struct(evaluation, result.counts, "evaluation");
    std::ranges::copy(result.confusions, confusions);
  });
}
