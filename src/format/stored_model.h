// What a model file holds.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace hmm {

class Model;
class SegmenterModel;
class TaggerModel;

// One of the three parts, except that a segmenter trained by counting has `general` too.
struct StoredModel {
  std::shared_ptr<const Model> general;
  std::shared_ptr<const SegmenterModel> segmenter;
  std::shared_ptr<const TaggerModel> tagger;
  std::string name;
  std::string notice;
  std::optional<uint64_t> checksum;  // Known if it came from the binary form.
};

}  // namespace hmm
