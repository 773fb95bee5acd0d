// From a JSON tree to a model. The shape follows from the lengths of the first lists.
#include <algorithm>
#include <span>

#include "base/checked.h"
#include "format/json_model.h"
#include "format/json_schema.h"
#include "format/json_text.h"
#include "model/model.h"

namespace hmm {
namespace {

using Kind = JsonNode::Kind;
using Keys = std::vector<std::string_view>;

template <class... Parts>
[[noreturn]] void refuse(const JsonNode& node, const Parts&... parts) {
  fail(HMM_ERROR_FORMAT, "line ", node.line, ": ", parts...);
}

std::string listed(std::span<const std::string_view> words) {
  std::string text;
  for (const std::string_view word : words) text += concat(text.empty() ? "" : ", ", word);
  return text;
}

void check_keys(const JsonNode& object, const Keys& known) {
  for (const JsonNode& member : object.children) {
    if (std::ranges::find(known, member.key) == known.end()) {
      refuse(member, "the key ", quote(member.key), " is not known; the keys here are ",
             listed(known));
    }
  }
}

const JsonNode& member(const JsonNode& object, std::string_view key) {
  const JsonNode* found = object.find(key);
  if (found == nullptr) {
    refuse(object, object.key.empty() ? "the model" : quote(object.key), " lacks the key ",
           quote(key));
  }
  return *found;
}

void check_version(const JsonNode& root) {
  const JsonNode* version = root.find("version");
  if (version == nullptr) return;
  if (version->kind != Kind::kNumber || version->numbers[0] < 1) {
    refuse(*version, "the version must be a number from 1");
  }
  if (version->numbers[0] > kJsonVersion) {
    fail(HMM_ERROR_VERSION, "the model has version ", version->numbers[0],
         " and this libhmm reads up to ", kJsonVersion, "; upgrade to read it");
  }
}

hmm_family read_family(const JsonNode& emissions) {
  if (emissions.kind != Kind::kObject) {
    refuse(emissions, quote(emissions.key), " must be an object, in { }, with a type");
  }
  const JsonNode& type = member(emissions, "type");
  const std::string name = type.kind == Kind::kString ? type.strings[0] : "";
  const auto found = std::ranges::find(kJsonFamilies, name);
  if (found == kJsonFamilies.end()) {
    refuse(type, "the type ", quote(name), " is not known; the types are ", listed(kJsonFamilies));
  }
  return static_cast<hmm_family>(found - kJsonFamilies.begin());
}

Keys emission_keys(hmm_family family) {
  if (family == HMM_EXTERNAL_SCORES) return {"type", "features"};
  if (family == HMM_CATEGORICAL) return {"type", "symbols", "features", "probabilities"};
  if (family == HMM_POISSON) return {"type", "features", "rates"};
  Keys keys = {"type", "features", "means", "variances", "covariances", "tied"};
  if (family == HMM_GAUSSIAN_MIXTURE) keys.emplace_back("weights");
  return keys;
}

// The first list that lies `depth` levels inside, or null.
const JsonNode* first_list(const JsonNode& node, size_t depth) {
  if (node.kind != Kind::kList) return nullptr;
  if (depth == 0) return &node;
  return node.children.empty() ? nullptr : first_list(node.children[0], depth - 1);
}

// That of the names if there are any, else that of the first list at this depth, else 1.
uint32_t axis_length(const std::vector<std::string>& names, const JsonNode& array, size_t depth) {
  if (!names.empty()) return narrow<uint32_t>(names.size());
  const JsonNode* list = first_list(array, depth);
  if (list != nullptr && list->size() == 0) refuse(*list, quote(array.key), " has an empty list");
  return list == nullptr ? 1 : narrow<uint32_t>(list->size());
}

hmm_covariance read_covariance(const JsonNode& emissions, size_t gaussian_axes) {
  const JsonNode* variances = emissions.find("variances");
  const bool full = emissions.find("covariances") != nullptr;
  const bool tied = emissions.find("tied") != nullptr;
  if (int{variances != nullptr} + int{full} + int{tied} != 1) {
    refuse(emissions, "Gaussians need exactly one of the keys variances, covariances and tied");
  }
  if (variances == nullptr) return full ? HMM_COVARIANCE_FULL : HMM_COVARIANCE_TIED;
  return first_list(*variances, gaussian_axes) == nullptr ? HMM_COVARIANCE_SPHERICAL
                                                          : HMM_COVARIANCE_DIAGONAL;
}

void read_emission_shape(const JsonNode& emissions, Parameters& parameters) {
  Shape& shape = parameters.shape;
  if (shape.family == HMM_CATEGORICAL) {
    shape.symbols = axis_length(parameters.symbol_names, member(emissions, "probabilities"), 1);
  } else if (shape.family == HMM_POISSON) {
    shape.features = axis_length(parameters.feature_names, member(emissions, "rates"), 1);
  } else if (shape.family != HMM_EXTERNAL_SCORES) {
    const bool mixture = shape.family == HMM_GAUSSIAN_MIXTURE;
    const size_t depth = mixture ? 2 : 1;
    if (mixture) shape.components = axis_length({}, member(emissions, "weights"), 1);
    shape.features = axis_length(parameters.feature_names, member(emissions, "means"), depth);
    shape.covariance = read_covariance(emissions, depth);
  }
}

std::vector<std::string> read_names(const JsonNode& object, std::string_view key) {
  const JsonNode* list = object.find(key);
  if (list == nullptr) return {};
  if (list->kind != Kind::kList || list->strings.empty()) {
    refuse(*list, quote(key), " must be a list of names in quotes");
  }
  return list->strings;
}

std::string read_text(const JsonNode& object, std::string_view key) {
  const JsonNode* text = object.find(key);
  if (text == nullptr) return "";
  if (text->kind != Kind::kString || text->strings[0].find('\0') != std::string::npos) {
    refuse(*text, quote(key), " must be text in quotes, with no NUL");
  }
  return text->strings[0];
}

class ArrayReader {
 public:
  ArrayReader(const JsonArray& array, Parameters& parameters)
      : array_(array),
        state_names_(parameters.state_names),
        values_(parameters.array(array.parameter)) {}

  void read(const JsonNode& node) {
    const size_t depth = path_.size();
    const JsonAxis& axis = array_.axes[depth];
    if (node.kind != Kind::kList) reject(node, "must be a list, in [ ]");
    if (!node.strings.empty()) reject(node, "has text in quotes where numbers belong");
    if (node.size() != axis.length) {
      reject(node, concat("has ", node.size(), node.size() == 1 ? " item" : " items", " but needs ",
                          axis.length, ", one for each ", axis.noun));
    }
    const auto inner = std::span(array_.axes).subspan(depth + 1);
    if (node.children.empty()) {
      // With one feature, a number may stand for the list that would hold it.
      if (!std::ranges::all_of(inner, is_single_feature)) reject(node, "must hold lists");
      values_.insert(values_.end(), node.numbers.begin(), node.numbers.end());
    } else if (inner.empty()) {
      reject(node, "has lists where numbers belong");
    }
    for (size_t i = 0; i < node.children.size(); ++i) {
      path_.push_back(i);
      read(node.children[i]);
      path_.pop_back();
    }
  }

 private:
  static bool is_single_feature(const JsonAxis& axis) {
    return axis.length == 1 && axis.noun == "feature";
  }

  [[noreturn]] void reject(const JsonNode& node, std::string_view reason) const {
    std::string place = quote(array_.key);
    for (size_t depth = 0; depth < path_.size(); ++depth) {
      const std::string_view noun = array_.axes[depth].noun;
      place +=
          concat(depth == 0 ? " for " : ", ", noun, ' ',
                 noun == "state" ? describe(state_names_, path_[depth]) : concat(path_[depth]));
    }
    fail(HMM_ERROR_MODEL, "line ", node.line, ": ", place, ' ', reason);
  }

  const JsonArray& array_;
  const std::vector<std::string>& state_names_;
  std::vector<double>& values_;
  std::vector<size_t> path_;
};

void read_arrays(const JsonNode& object, const std::vector<JsonArray>& arrays,
                 Parameters& parameters) {
  for (const JsonArray& array : arrays) {
    const bool optional = array.parameter == HMM_START || array.parameter == HMM_END;
    if (optional && object.find(array.key) == nullptr) continue;
    ArrayReader(array, parameters).read(member(object, array.key));
  }
}

Parameters read_parameters(const JsonNode& root) {
  check_version(root);
  check_keys(root,
             {"version", "name", "notice", "states", "start", "transitions", "end", "emissions"});
  const JsonNode& emissions = member(root, "emissions");
  Parameters parameters;
  parameters.shape.family = read_family(emissions);
  check_keys(emissions, emission_keys(parameters.shape.family));

  parameters.state_names = read_names(root, "states");
  parameters.symbol_names = read_names(emissions, "symbols");
  parameters.feature_names = read_names(emissions, "features");
  parameters.shape.states = axis_length(parameters.state_names, member(root, "transitions"), 0);
  read_emission_shape(emissions, parameters);
  check_shape(parameters.shape);

  read_arrays(root, json_chain_arrays(parameters.shape), parameters);
  read_arrays(emissions, json_emission_arrays(parameters.shape), parameters);
  return parameters;
}

}  // namespace

StoredModel read_json_model(std::string_view text) {
  check_limit(text.size(), kLongestJson, "bytes of JSON");
  const JsonNode root = parse_json(text);
  return {.general = std::make_shared<const Model>(read_parameters(root)),
          .name = read_text(root, "name"),
          .notice = read_text(root, "notice")};
}

}  // namespace hmm
