// Opening, reading and saving models for the commands.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/library.h"

namespace hmm::cli {

// Null for an empty path, which the C API takes for the embedded model.
Owned<hmm_model> load_model(const std::string& path);

bool is_json_path(const std::string& path);

// As JSON if the path ends in .json.
void save_model(const hmm_model* model, const std::string& path);

// Before long work: the output must have a folder to go to, and be none of the inputs.
void check_output_path(const std::string& path, std::span<const std::string> inputs);

// The same, and that a model would replace nothing but a model.
void check_model_output(const std::string& path, std::span<const std::string> inputs = {});

hmm_model_info info_of(const hmm_model* model);
hmm_shape shape_of(const hmm_model* model);
std::vector<double> parameter_of(const hmm_model* model, hmm_parameter parameter);

// Numbers from 0 stand in for names that the model lacks.
std::vector<std::string> names_of(const hmm_model* model, hmm_names which);

Owned<hmm_segmenter> make_segmenter(const hmm_model* model, const std::string& dictionary_path,
                                    const std::string& encoding);

std::vector<std::string> tag_names(const hmm_tagger* tagger);

}  // namespace hmm::cli
