// The handles that all parts of the C API use. The others stand beside their functions.
#pragma once

#include <hmm/hmm.h>

#include <memory>
#include <utility>
#include <vector>

#include "capi/arguments.h"
#include "format/stored_model.h"

struct hmm_model : hmm::StoredModel {};

// One scratch object of each type that a call has asked for.
struct hmm_workspace {
 public:
  template <class Part>
  Part& get() {
    for (const auto& [key, part] : parts_) {
      if (key == &kKey<Part>) return *static_cast<Part*>(part.get());
    }
    return *static_cast<Part*>(
        parts_.emplace_back(&kKey<Part>, std::make_shared<Part>()).second.get());
  }

 private:
  template <class Part>
  static constexpr char kKey = 0;

  std::vector<std::pair<const void*, std::shared_ptr<void>>> parts_;
};

namespace hmm::capi {

// Runs body(Part&) with the workspace's scratch of that type, or with one of its own.
template <class Part, class Body>
void with_scratch(hmm_workspace* workspace, const Body& body) {
  std::unique_ptr<Part> own;
  if (workspace == nullptr) own = std::make_unique<Part>();
  body(own ? *own : workspace->get<Part>());
}

// These refuse NULL, and a model of another kind.
const std::shared_ptr<const Model>& general_model(const hmm_model* model);
const std::shared_ptr<const SegmenterModel>& segmenter_model(const hmm_model* model);
const std::shared_ptr<const TaggerModel>& tagger_model(const hmm_model* model);

inline hmm_model model_handle(std::shared_ptr<const Model> general) {
  return {{.general = std::move(general)}};
}

}  // namespace hmm::capi
