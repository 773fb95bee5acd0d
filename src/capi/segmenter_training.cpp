#include "capi/barrier.h"
#include "capi/corpus.h"
#include "capi/text_handles.h"
#include "text/segmenter_training/context.h"
#include "text/segmenter_training/counts.h"
#include "text/segmenter_training/evaluation.h"

using namespace hmm;
using namespace hmm::capi;

namespace {

std::shared_ptr<const SegmenterModel> compile(const SegmenterWeights& weights) {
  return std::make_shared<const SegmenterModel>(compile_segmenter(weights));
}

hmm_model train_by_counts(const Corpus& corpus, const hmm_model* base, const Progress& progress) {
  if (base != nullptr) fail(HMM_ERROR_ARGUMENT, "the counts method cannot continue from a model");
  const CountedSegmenter counted = count_segmenter(corpus, progress);
  return {{.general = counted.model, .segmenter = compile(counted.weights)}};
}

hmm_model train_by_context(const Corpus& corpus, const hmm_model* base,
                           const ContextOptions& options) {
  if (base == nullptr)
    return {{.segmenter = compile(train_context_segmenter(corpus, {}, options))}};
  const SegmenterModel& old = *segmenter_model(base);
  if (base->general) {
    fail(HMM_ERROR_UNSUPPORTED, "training cannot continue from a model that was made by counting");
  }
  // The base's sources are still in the weights, so their licence still applies.
  return {{.segmenter = compile(train_context_segmenter(corpus, expand_segmenter(old), options)),
           .notice = base->notice}};
}

}  // namespace

hmm_status hmm_train_segmenter(const hmm_corpus* corpus, const hmm_model* base,
                               const hmm_train_options* options, hmm_model** model,
                               hmm_error* error) {
  return guard_new(model, error, [&] {
    const Corpus& sources = required(corpus, "corpus");
    const hmm_train_options chosen = read_options(options);
    const Progress progress(chosen.progress, chosen.progress_context);
    if (chosen.method == HMM_TRAIN_COUNTS) return train_by_counts(sources, base, progress);
    if (chosen.method != HMM_TRAIN_CONTEXT) {
      fail(HMM_ERROR_ARGUMENT, "no training method has the number ", chosen.method);
    }
    return train_by_context(sources, base, {chosen.seed, chosen.iterations, progress});
  });
}

hmm_status hmm_evaluate_segmenter(const hmm_segmenter* segmenter, const hmm_corpus* gold,
                                  hmm_evaluation* evaluation, hmm_error* error) {
  return guard(error, [&] {
    check_struct_size(required(evaluation, "evaluation"));
    write_struct(
        evaluation,
        evaluate_segmenter(required(segmenter, "segmenter").segmenter, required(gold, "gold")),
        "evaluation");
  });
}
