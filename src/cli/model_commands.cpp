// hmm info and hmm convert.
#include <array>
#include <charconv>

#include "base/fields.h"
#include "cli/commands.h"
#include "cli/describe.h"
#include "cli/models.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

void print_fact(std::string name, std::string_view value, Output& out) {
  if (value.empty()) return;
  name.resize(13, ' ');
  out << name << printable(value) << '\n';
}

std::string hexadecimal(uint64_t value) {
  std::array<char, 16> digits{};
  const std::string text(digits.data(),
                         std::to_chars(digits.data(), digits.data() + 16, value, 16).ptr);
  return std::string(digits.size() - text.size(), '0') + text;
}

void print_shape(const hmm_shape& shape, Output& out) {
  constexpr std::array kFamilies{"categorical", "Poisson", "Gaussian", "Gaussian mixture",
                                 "supplied scores"};
  constexpr std::array kCovariances{"diagonal", "full", "spherical", "tied"};
  print_fact("states", concat(shape.states), out);
  print_fact("emissions", kFamilies.at(static_cast<size_t>(shape.family)), out);
  if (shape.family == HMM_CATEGORICAL) {
    print_fact("symbols", concat(shape.symbols), out);
  } else if (shape.family != HMM_EXTERNAL_SCORES) {
    print_fact("features", concat(shape.features), out);
  }
  if (shape.family == HMM_GAUSSIAN_MIXTURE) print_fact("components", concat(shape.components), out);
  if (shape.family == HMM_GAUSSIAN || shape.family == HMM_GAUSSIAN_MIXTURE) {
    print_fact("covariance", kCovariances.at(static_cast<size_t>(shape.covariance)), out);
  }
}

void print_model(const hmm_model* model, Output& out) {
  constexpr std::array kKinds{"general HMM", "segmenter", "tagger"};
  const hmm_model_info about = info_of(model);
  print_fact("kind", kKinds.at(static_cast<size_t>(about.kind)), out);
  print_fact("name", about.name, out);
  print_fact("method", about.method, out);
  print_fact("fingerprint", hexadecimal(about.fingerprint), out);
  if (about.kind == HMM_KIND_TAGGER) {
    print_fact("tags",
               join(tag_names(make<hmm_tagger>(hmm_tagger_create, model, nullptr).get()), " "),
               out);
  }
  hmm_shape shape{.size = sizeof shape};
  if (hmm_model_get_shape(model, &shape, nullptr) == HMM_OK) {
    print_shape(shape, out);
    print_parameters(model, out);
  }
  if (*about.notice != '\0') out << '\n' << printable(trim_blanks(about.notice)) << '\n';
}

void print_library(Output& out) {
  print_fact("libhmm", hmm_version(), out);
  print_fact("SIMD", hmm_simd_target(), out);
  for (const hmm_model_kind kind : {HMM_KIND_SEGMENTER, HMM_KIND_TAGGER}) {
    hmm_model* model = nullptr;
    if (hmm_model_load_builtin(kind, &model, nullptr) != HMM_OK) continue;
    print_model(Owned<hmm_model>(model).get(), out << '\n');
  }
}

}  // namespace

void info(const InfoJob& job, Output& out) {
  if (job.model.empty()) return print_library(out);
  (job.dot ? print_dot : print_model)(load_model(job.model).get(), out);
}

void convert(const ConvertJob& job) {
  check_model_output(job.output);
  save_model(make<hmm_model>(hmm_model_load, job.input.c_str()).get(), job.output);
}

}  // namespace hmm::cli
