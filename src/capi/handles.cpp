#include "capi/handles.h"

namespace hmm::capi {
namespace {

template <class Part>
const std::shared_ptr<const Part>& part_of(const hmm_model* model,
                                           std::shared_ptr<const Part> StoredModel::* part,
                                           const char* wanted) {
  const StoredModel& stored = required(model, "model");
  if (stored.*part) return stored.*part;
  const char* kind = stored.tagger ? "a tagger" : "a general HMM";
  fail(HMM_ERROR_UNSUPPORTED, "this needs ", wanted, ", and the model is ",
       stored.segmenter ? "a segmenter" : kind);
}

}  // namespace

const std::shared_ptr<const Model>& general_model(const hmm_model* model) {
  return part_of(model, &StoredModel::general, "a general HMM");
}

const std::shared_ptr<const SegmenterModel>& segmenter_model(const hmm_model* model) {
  return part_of(model, &StoredModel::segmenter, "a segmenter");
}

const std::shared_ptr<const TaggerModel>& tagger_model(const hmm_model* model) {
  return part_of(model, &StoredModel::tagger, "a tagger");
}

}  // namespace hmm::capi
