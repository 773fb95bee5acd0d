#include "fuzz/fuzzing.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string>

#include "cli/models.h"

namespace hmm::fuzz {
namespace {

constexpr std::string_view kSampleText =
    "我们喜欢北京，他們在上海買了 KX350 和8.7个résumé👍🏽。𠀾\xFF";

struct Analysis {
  std::vector<hmm_token> tokens;
  std::set<std::pair<uint32_t, std::string>> postings;  // Position and term.
};

// The buffers are exactly as large as the library asked for, so that the sanitizer sees an overrun.
Analysis analyze(const hmm_segmenter* segmenter, std::string_view text, hmm_encoding encoding,
                 hmm_mode mode, uint32_t flags) {
  const size_t width = encoding == HMM_UTF16 ? 2 : 1;
  const size_t length = text.size() / width;
  const std::vector<char> units(text.begin(), text.begin() + length * width);
  const hmm_text_options options{
      .size = sizeof options, .encoding = encoding, .mode = mode, .flags = flags};
  hmm_text_result result{.size = sizeof result};
  attempt(hmm_segment, segmenter, units.data(), length, &options, nullptr, 0, nullptr, 0, &result,
          nullptr);
  Analysis analysis{std::vector<hmm_token>(result.tokens)};
  std::vector<char> terms(result.term_units * width);
  require(attempt(hmm_segment, segmenter, units.data(), length, &options, analysis.tokens.data(),
                  result.tokens, terms.data(), result.term_units, &result, nullptr));

  uint32_t last_start = 0;
  uint32_t covered = 0;
  for (const hmm_token& token : analysis.tokens) {
    require(last_start <= token.start && token.start < token.end && token.end <= length);
    require(mode != HMM_MODE_WORDS || token.start == covered);
    require(token.term_length == 0 || token.term_start + token.term_length <= result.term_units);
    last_start = token.start;
    covered = token.end;
    analysis.postings.emplace(
        token.position,
        token.term_length == 0
            ? std::string(&units[token.start * width], (token.end - token.start) * width)
            : std::string(&terms[token.term_start * width], token.term_length * width));
  }
  require(mode != HMM_MODE_WORDS || covered == length);
  return analysis;
}

void exercise_general(const hmm_model* model, const hmm_shape& shape) {
  constexpr size_t kSteps = 9;
  const bool scores = shape.family == HMM_EXTERNAL_SCORES;
  const hmm_data_type type = scores                            ? HMM_SCORES_FLOAT64
                             : shape.family == HMM_CATEGORICAL ? HMM_INT32
                                                               : HMM_FLOAT64;
  std::vector<double> data(kSteps * (scores ? shape.states : shape.features));
  std::array<int32_t, kSteps> path{};
  size_t steps = kSteps;
  if (!scores) attempt(hmm_sample, model, 1, kSteps, path.data(), type, data.data(), &steps);

  std::vector<double> posteriors(kSteps * shape.states);
  double total = 0;
  double best = 0;
  if (attempt(hmm_forward, model, type, data.data(), steps, &total, nullptr) &&
      attempt(hmm_viterbi, model, type, data.data(), steps, path.data(), &best, nullptr)) {
    require(best <= total + 1e-6 * (1 + std::abs(total)));
  }
  if (attempt(hmm_posteriors, model, type, data.data(), steps, posteriors.data(), nullptr,
              nullptr)) {
    for (const double share : posteriors) require(share >= 0 && share < 1.001);
  }
  attempt(hmm_stationary, model, posteriors.data());

  const std::array<uint64_t, 2> offsets{0, steps};
  const hmm_fit_options options{.size = sizeof options, .max_iterations = 2};
  const auto builder = make<hmm_builder>(hmm_builder_from_model, model);
  hmm_model* fitted = nullptr;
  attempt(hmm_fit, builder.get(), type, data.data(), offsets.data(), 1, nullptr, &options, &fitted,
          nullptr);
  hmm_model_free(fitted);
}

}  // namespace

void require(bool condition, std::source_location place) {
  if (condition) return;
  static_cast<void>(std::fprintf(stderr, "broken at %s:%u\n", place.file_name(), place.line()));
  std::abort();
}

Owned<hmm_model> reloaded(const hmm_model* model, hmm_format format) {
  size_t length = 0;
  attempt(hmm_model_save_memory, model, format, nullptr, 0, &length);
  std::string bytes(length, '\0');
  cli::call(hmm_model_save_memory, model, format, bytes.data(), length, &length);
  auto copy = make<hmm_model>(hmm_model_load_memory, bytes.data(), length);
  require(cli::info_of(copy.get()).fingerprint == cli::info_of(model).fingerprint);
  return copy;
}

void exercise_segmenter(const hmm_segmenter* segmenter, std::string_view text, uint32_t flags) {
  for (const hmm_encoding encoding : {HMM_UTF8, HMM_UTF16}) {
    analyze(segmenter, text, encoding, HMM_MODE_WORDS, flags);
    const Analysis index = analyze(segmenter, text, encoding, HMM_MODE_INDEX, flags);
    for (const hmm_mode mode : {HMM_MODE_UNITS, HMM_MODE_QUERY}) {
      for (const auto& posting : analyze(segmenter, text, encoding, mode, flags).postings) {
        require(index.postings.contains(posting) || (flags & HMM_TEXT_OMIT_CHARACTERS) != 0);
      }
    }
  }
}

void exercise_tagger(const hmm_tagger* tagger, std::string_view text) {
  std::vector<hmm_token> tokens(text.size());
  std::vector<float> confidences(text.size());
  hmm_text_result result{.size = sizeof result};
  require(attempt(hmm_tag, tagger, text.data(), text.size(), nullptr, tokens.data(),
                  confidences.data(), tokens.size(), nullptr, HMM_NO_TERMS, &result, nullptr));
  for (size_t index = 0; index < result.tokens; ++index) {
    const int16_t tag = tokens[index].tag;
    require(tag == HMM_NO_TAG || hmm_tagger_tag_name(tagger, tag) != nullptr);
  }
}

void exercise_model(const hmm_model* model) {
  const hmm_model_info info = cli::info_of(model);
  if (info.kind == HMM_KIND_SEGMENTER) {
    exercise_segmenter(make<hmm_segmenter>(hmm_segmenter_create, model, nullptr).get(),
                       kSampleText);
  }
  if (info.kind == HMM_KIND_TAGGER) {
    exercise_tagger(make<hmm_tagger>(hmm_tagger_create, model, nullptr).get(), kSampleText);
  }
  hmm_shape shape{.size = sizeof shape};
  if (attempt(hmm_model_get_shape, model, &shape)) exercise_general(model, shape);
}

}  // namespace hmm::fuzz
