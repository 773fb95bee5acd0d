// The commands of the hmm program, and what the command line gives each.
#pragma once

#include <hmm/hmm.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/data_options.h"
#include "cli/output.h"

namespace hmm::cli {

// For segment and tag.
struct TextJob {
  std::optional<std::string> text;
  std::string input = "-";
  std::string encoding;
  std::string segmenter;
  std::string dictionary;
  Format format = Format::kText;
  hmm_mode mode = HMM_MODE_WORDS;
  bool simplify = false;
  bool omit_characters = false;
  bool pairs = false;
  std::string tagger;
  bool presegmented = false;
  bool confidence = false;
};
void segment(const TextJob& job, Output& out);
void tag(const TextJob& job, Output& out);

// Each path is a file, or a folder of files.
struct CorpusFiles {
  std::vector<std::string> sentences;
  std::vector<std::string> auxiliary;
  std::vector<std::string> unlabelled;
  std::vector<std::string> word_lists;
  std::vector<std::string> tag_dictionaries;
  std::vector<std::string> character_maps;
  hmm_source_format format = HMM_SOURCE_SENTENCES;
  bool xpos = false;
  std::string encoding;
};

struct TrainJob {
  hmm_model_kind kind = HMM_KIND_SEGMENTER;
  CorpusFiles files;
  hmm_train_options options{.size = sizeof options};
  std::string base;
  std::string name;
  std::string notice;
  std::string output;
};
void train(const TrainJob& job);

struct EvalJob {
  CorpusFiles files;
  std::string model;
  std::string dictionary;
  Format format = Format::kText;
};
void evaluate(const EvalJob& job, Output& out);

struct FitJob {
  DataOptions data;
  std::string states;
  std::optional<hmm_family> family;
  std::optional<hmm_covariance> covariance;
  std::optional<uint32_t> components;
  bool left_to_right = false;
  bool unknown_symbol = false;
  double smoothing = 0;
  std::string start;
  std::vector<hmm_parameter> frozen;
  hmm_fit_options options{.size = sizeof options};
  std::string output;
  Format format = Format::kText;
};
void fit(const FitJob& job, Output& out);

// For decode, score and posterior.
struct InferenceJob {
  std::string model;
  DataOptions data;
  Format format = Format::kText;
  bool by_posterior = false;
  uint32_t best = 0;
  std::string plot;
  bool total = false;
  std::optional<hmm_table_kind> table;
};
void decode(const InferenceJob& job, Output& out);
void score(const InferenceJob& job, Output& out);
void posterior(const InferenceJob& job, Output& out);

struct SampleJob {
  std::string model;
  uint32_t length = 20;
  uint32_t count = 1;
  uint64_t seed = 0;
  bool with_states = false;
  Format format = Format::kText;
};
void sample(const SampleJob& job, Output& out);

struct InfoJob {
  std::string model;
  bool dot = false;
};
void info(const InfoJob& job, Output& out);

struct ConvertJob {
  std::string input;
  std::string output;
};
void convert(const ConvertJob& job);

}  // namespace hmm::cli
