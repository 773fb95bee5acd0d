#include "format/model_file.h"

#include <utility>

#include "base/checked.h"
#include "base/encoding.h"
#include "base/files.h"
#include "base/utf8.h"
#include "format/embedded_models.h"
#include "format/envelope.h"
#include "format/json_model.h"
#include "format/json_schema.h"
#include "format/json_text.h"
#include "model/model.h"
#include "text/segmenter/model.h"
#include "text/tagger/model.h"

namespace hmm {

template <class Archive>
void serialize(Archive& archive, StoredModel& model, unsigned /*version*/) {
  archive & model.name & model.notice & model.general & model.segmenter & model.tagger;
}

namespace {

// Three arrays of HMM_MAX_PARAMETERS doubles fit, where the address space allows.
constexpr size_t kLongestBinary = sizeof(size_t) > 4 ? size_t(uint64_t{1} << 33) : 1U << 30;

bool is_c_string(const std::string& text) {
  return find_invalid_utf8(text) == std::string::npos && text.find('\0') == std::string::npos;
}

StoredModel read_binary(std::string_view bytes, const std::shared_ptr<const void>& owner) {
  StoredModel model;
  load_binary(bytes, owner, Content::kModel, model);
  if ((model.tagger != nullptr) == (model.general || model.segmenter) || !is_c_string(model.name) ||
      !is_c_string(model.notice)) {
    fail(HMM_ERROR_FORMAT, "the file is damaged: its parts make no model");
  }
  model.checksum = checksum_of(bytes);
  return model;
}

StoredModel read_binary(Bytes bytes) {
  const auto owner = std::make_shared<const Bytes>(std::move(bytes));
  return read_binary(view(*owner), owner);
}

}  // namespace

StoredModel read_model(std::string_view bytes) {
  if (bytes.empty()) fail(HMM_ERROR_FORMAT, "the file is empty");
  if (!has_magic(bytes)) return read_json_model(bytes);
  check_limit(bytes.size(), kLongestBinary, "bytes");
  return read_binary(Bytes(bytes.begin(), bytes.end()));
}

StoredModel read_model_file(const std::string& path) {
  Bytes bytes = read_file(path, [&](std::string_view start) {
    if (has_magic(start)) return kLongestBinary;
    at(path, [&] { check_json_encoding(whole_chars(start)); });
    return kLongestJson;
  });
  return at(path, [&] {
    return has_magic(view(bytes)) ? read_binary(std::move(bytes)) : read_model(view(bytes));
  });
}

StoredModel open_embedded_model(hmm_model_kind kind) {
  if (kind != HMM_KIND_SEGMENTER && kind != HMM_KIND_TAGGER) {
    fail(HMM_ERROR_ARGUMENT, "only a segmenter and a tagger are built in, not kind ", kind);
  }
  const bool segmenter = kind == HMM_KIND_SEGMENTER;
  const std::string_view bytes = segmenter ? embedded_segmenter_bytes() : embedded_tagger_bytes();
  if (bytes.empty()) {
    fail(HMM_ERROR_UNSUPPORTED, "this libhmm was built without its ",
         segmenter ? "segmenter" : "tagger", "; load a model from a file");
  }
  return read_binary(bytes, nullptr);
}

Bytes write_model(const StoredModel& model, hmm_format format) {
  if (format == HMM_FORMAT_JSON) {
    if (model.segmenter || model.tagger) {
      fail(HMM_ERROR_UNSUPPORTED, "segmenters and taggers have no JSON form");
    }
    const std::string text = write_json_model(model);
    return {text.begin(), text.end()};
  }
  if (format != HMM_FORMAT_BINARY) fail(HMM_ERROR_ARGUMENT, "unknown format ", format);
  return save_binary(model, Content::kModel);
}

uint64_t fingerprint_of(const StoredModel& model) {
  return model.checksum ? *model.checksum
                        : checksum_of(view(write_model(model, HMM_FORMAT_BINARY)));
}

}  // namespace hmm
