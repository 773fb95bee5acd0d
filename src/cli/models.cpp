#include "cli/models.h"

#include <filesystem>

#include "base/files.h"
#include "cli/input.h"
#include "cli/strings.h"

namespace hmm::cli {

Owned<hmm_model> load_model(const std::string& path) {
  return path.empty() ? nullptr : make<hmm_model>(hmm_model_load, path.c_str());
}

bool is_json_path(const std::string& path) { return lower_case(path).ends_with(".json"); }

void save_model(const hmm_model* model, const std::string& path) {
  call(hmm_model_save, model, path.c_str(),
       is_json_path(path) ? HMM_FORMAT_JSON : HMM_FORMAT_BINARY);
}

void check_output_path(const std::string& path, std::span<const std::string> inputs) {
  const std::filesystem::path output = native_path(path);
  std::error_code ignored;
  if (path == "-") fail(HMM_ERROR_ARGUMENT, "the output must be a file, not standard output");
  if (output.has_parent_path() && !std::filesystem::is_directory(output.parent_path(), ignored)) {
    fail(HMM_ERROR_IO, "cannot write ", path, ": its folder does not exist");
  }
  if (std::filesystem::is_directory(output, ignored)) {
    fail(HMM_ERROR_IO, "cannot write ", path, ": it is a folder");
  }
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(output, native_path(input), ignored)) {
      fail(HMM_ERROR_ARGUMENT, "the output would overwrite the input ", input);
    }
  }
}

void check_model_output(const std::string& path, std::span<const std::string> inputs) {
  check_output_path(path, inputs);
  std::error_code no_file;
  if (std::filesystem::file_size(native_path(path), no_file) == 0 || no_file) return;
  hmm_model* old = nullptr;
  const hmm_status status = hmm_model_load(path.c_str(), &old, nullptr);
  hmm_model_free(old);
  if (status != HMM_OK) {
    fail(HMM_ERROR_IO, "will not replace ", path,
         ", which does not open as a model; remove it first");
  }
}

hmm_model_info info_of(const hmm_model* model) {
  hmm_model_info info{.size = sizeof info};
  call(hmm_model_get_info, model, &info);
  return info;
}

hmm_shape shape_of(const hmm_model* model) {
  hmm_shape shape{.size = sizeof shape};
  call(hmm_model_get_shape, model, &shape);
  return shape;
}

std::vector<double> parameter_of(const hmm_model* model, hmm_parameter parameter) {
  size_t count = 0;
  hmm_model_get(model, parameter, nullptr, 0, &count, nullptr);
  std::vector<double> values(count);
  call(hmm_model_get, model, parameter, values.data(), values.size(), &count);
  return values;
}

std::vector<std::string> names_of(const hmm_model* model, hmm_names which) {
  const hmm_shape shape = shape_of(model);
  const uint32_t observed = which == HMM_SYMBOL_NAMES ? shape.symbols : shape.features;
  std::vector<std::string> names(which == HMM_STATE_NAMES ? shape.states : observed);
  for (size_t index = 0; index < names.size(); ++index) {
    const char* name = hmm_model_name(model, which, index);
    names[index] = name != nullptr ? name : std::to_string(index);
  }
  return names;
}

Owned<hmm_segmenter> make_segmenter(const hmm_model* model, const std::string& dictionary_path,
                                    const std::string& encoding) {
  Owned<hmm_dictionary> dictionary;
  if (!dictionary_path.empty() && dictionary_path != "-" && encoding.empty()) {
    dictionary = make<hmm_dictionary>(hmm_dictionary_load, dictionary_path.c_str());
  } else if (!dictionary_path.empty()) {
    const std::string text = read_text(dictionary_path, encoding);
    dictionary = at(dictionary_path, [&] {
      return make<hmm_dictionary>(hmm_dictionary_load_memory, text.data(), text.size());
    });
  }
  return make<hmm_segmenter>(hmm_segmenter_create, model, dictionary.get());
}

std::vector<std::string> tag_names(const hmm_tagger* tagger) {
  std::vector<std::string> names(hmm_tagger_tag_count(tagger));
  for (size_t tag = 0; tag < names.size(); ++tag) {
    names[tag] = hmm_tagger_tag_name(tagger, static_cast<int32_t>(tag));
  }
  return names;
}

}  // namespace hmm::cli
