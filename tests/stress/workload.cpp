#include "stress/workload.h"

#include <array>
#include <cmath>
#include <span>

namespace hmm::test {
namespace {

using cli::call;
using cli::make;
using cli::Owned;

constexpr size_t kSteps = 60;
constexpr std::array<uint64_t, 4> kOffsets{0, 10, 11, kSteps};
constexpr std::string_view kText = "我们在北京喝了桂雾茶，ＫＸ350 很好用👍🏽。他們的评分是8.7！";
constexpr std::string_view kWords = "桂雾茶 n\nBlue Harbor\t3\n";
constexpr std::string_view kCorpus = "我们/r 喜欢/v 北京/n\n他们/r 在/p 上海/n\n";

template <class T>
void record(std::string& out, std::span<const T> values) {
  out.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

void record(std::string& out, const hmm_model* model) {
  hmm_model_info info{.size = sizeof info};
  call(hmm_model_get_info, model, &info);
  record<uint64_t>(out, {&info.fingerprint, 1});
}

std::array<double, kSteps> series() {
  std::array<double, kSteps> values{};
  for (size_t step = 0; step < kSteps; ++step)
    values[step] = std::sin(step * step) + step / 10 % 2 * 5.0;
  return values;
}

Owned<hmm_model> fit_mixture(uint32_t threads) {
  const hmm_shape shape{
      .size = sizeof shape, .family = HMM_GAUSSIAN_MIXTURE, .states = 2, .components = 2};
  const hmm_fit_options options{
      .size = sizeof options, .max_iterations = 2, .starts = 2, .threads = threads};
  hmm_model* model = nullptr;
  call(hmm_fit, make<hmm_builder>(hmm_builder_create, &shape).get(), HMM_FLOAT64, series().data(),
       kOffsets.data(), 3, nullptr, &options, &model, nullptr);
  return Owned<hmm_model>(model);
}

Owned<hmm_segmenter> segmenter_with_words() {
  const auto words = make<hmm_dictionary>(hmm_dictionary_load_memory, kWords.data(), kWords.size());
  return make<hmm_segmenter>(hmm_segmenter_create, nullptr, words.get());
}

Owned<hmm_corpus> read_corpus() {
  auto corpus = make<hmm_corpus>(hmm_corpus_create);
  call(hmm_corpus_add_memory, corpus.get(), nullptr, kCorpus.data(), kCorpus.size(), nullptr);
  return corpus;
}

void infer(const hmm_model* model, hmm_data_type type, hmm_workspace* workspace, std::string& out) {
  std::array<double, kSteps> data{};
  std::array<int32_t, 2 * kSteps> paths{};
  std::array<double, 3 * kSteps> posteriors{};
  std::array<double, 3> scores{};
  size_t count = 0;
  const auto record_all = [&] {
    record<int32_t>(out, paths);
    record<double>(out, posteriors);
    record<double>(out, scores);
  };
  call(hmm_sample, model, 1, kSteps, paths.data(), type, data.data(), &count);
  call(hmm_viterbi, model, type, data.data(), kSteps, paths.data(), &scores[0], workspace);
  call(hmm_forward, model, type, data.data(), kSteps, &scores[1], workspace);
  call(hmm_posteriors, model, type, data.data(), kSteps, posteriors.data(), &scores[2], workspace);
  record_all();
  call(hmm_viterbi_batch, model, type, data.data(), kOffsets.data(), 3, paths.data(), scores.data(),
       workspace);
  call(hmm_posteriors_batch, model, type, data.data(), kOffsets.data(), 3, posteriors.data(),
       scores.data(), workspace);
  record_all();
  call(hmm_best_paths, model, type, data.data(), kSteps, 2, paths.data(), scores.data(), &count,
       workspace);
  call(hmm_stationary, model, posteriors.data());
  record_all();
  call(hmm_posterior_decode, model, type, data.data(), kSteps, paths.data(), workspace);
  call(hmm_sample_paths, model, type, data.data(), kSteps, 1, 1, &paths[kSteps], workspace);
  record_all();
}

void stream(const Shared& shared, hmm_workspace* /*workspace*/, std::string& out) {
  const hmm_stream_options options{.size = sizeof options, .decoding = HMM_DECODE_EXACT};
  const auto online = make<hmm_stream>(hmm_stream_create, shared.mixture.get(), &options);
  std::array<int32_t, kSteps> path{};
  size_t count = 0;
  call(hmm_stream_push, online.get(), HMM_FLOAT64, series().data(), kSteps);
  call(hmm_stream_finish, online.get());
  call(hmm_stream_read, online.get(), path.data(), kSteps, &count);
  record<int32_t>(out, path);
}

void update(const Shared& shared, hmm_workspace* /*workspace*/, std::string& out) {
  const auto sums = make<hmm_statistics>(hmm_statistics_create, shared.mixture.get());
  call(hmm_statistics_add, sums.get(), HMM_FLOAT64, series().data(), kOffsets.data(), 3, nullptr,
       nullptr);
  std::array<char, 4096> bytes{};
  size_t length = 0;
  call(hmm_statistics_save_memory, sums.get(), bytes.data(), bytes.size(), &length);
  call(hmm_statistics_merge, sums.get(),
       make<hmm_statistics>(hmm_statistics_load_memory, shared.mixture.get(), bytes.data(), length)
           .get());
  record(out, make<hmm_model>(hmm_statistics_update, sums.get(), nullptr).get());
}

void save_and_load(const Shared& shared, hmm_workspace* /*workspace*/, std::string& out) {
  for (const hmm_format format : {HMM_FORMAT_BINARY, HMM_FORMAT_JSON}) {
    std::array<char, 4096> bytes{};
    size_t length = 0;
    call(hmm_model_save_memory, shared.discrete.get(), format, bytes.data(), bytes.size(), &length);
    record(out, make<hmm_model>(hmm_model_load_memory, bytes.data(), length).get());
  }
}

void analyze(const Shared& shared, hmm_workspace* workspace, std::string& out) {
  std::array<hmm_token, 200> tokens{};
  std::array<float, 200> confidences{};
  std::array<char, 200> terms{};
  hmm_text_result result{.size = sizeof result};
  for (const hmm_mode mode : {HMM_MODE_WORDS, HMM_MODE_UNITS, HMM_MODE_INDEX, HMM_MODE_QUERY}) {
    const hmm_text_options options{.size = sizeof options, .mode = mode};
    call(hmm_segment, shared.segmenter.get(), kText.data(), kText.size(), &options, tokens.data(),
         tokens.size(), terms.data(), terms.size(), &result, workspace);
    record<hmm_token>(out, std::span(tokens).first(result.tokens));
    call(hmm_tag, shared.tagger.get(), kText.data(), kText.size(), &options, tokens.data(),
         confidences.data(), tokens.size(), terms.data(), terms.size(), &result, workspace);
    record<hmm_token>(out, std::span(tokens).first(result.tokens));
  }
}

void open_text_handles(const Shared& /*shared*/, hmm_workspace* /*workspace*/, std::string& out) {
  const auto segmenter = segmenter_with_words();
  const auto tagger = make<hmm_tagger>(hmm_tagger_create, nullptr, segmenter.get());
  hmm_evaluation counts{.size = sizeof counts};
  call(hmm_evaluate_segmenter, segmenter.get(), read_corpus().get(), &counts);
  record<hmm_evaluation>(out, {&counts, 1});
}

Job training(const std::string& name, decltype(hmm_train_tagger)* train, hmm_train_method method) {
  return {name, [=](const Shared& shared, hmm_workspace*, std::string& out) {
            const hmm_train_options options{
                .size = sizeof options, .method = method, .iterations = 1};
            record(out, make<hmm_model>(train, shared.corpus.get(), nullptr, &options).get());
          }};
}

}  // namespace

Shared::Shared()
    : discrete(make<hmm_model>(hmm_model_load, "models/examples/weather.json")),
      mixture(fit_mixture(1)),
      segmenter(segmenter_with_words()),
      tagger(make<hmm_tagger>(hmm_tagger_create, nullptr, segmenter.get())),
      corpus(read_corpus()) {}

const std::vector<Job>& jobs() {
  static const std::vector<Job> all{
      {"discrete inference",
       [](auto& shared, auto* workspace, auto& out) {
         infer(shared.discrete.get(), HMM_INT32, workspace, out);
       }},
      {"mixture inference",
       [](auto& shared, auto* workspace, auto& out) {
         infer(shared.mixture.get(), HMM_FLOAT64, workspace, out);
       }},
      {"stream", stream},
      {"fit on two threads", [](auto&, auto*, auto& out) { record(out, fit_mixture(2).get()); }},
      {"statistics", update},
      {"save and load", save_and_load},
      {"segment and tag", analyze},
      {"open text handles", open_text_handles},
      training("train a context segmenter", hmm_train_segmenter, HMM_TRAIN_CONTEXT),
      training("count a segmenter", hmm_train_segmenter, HMM_TRAIN_COUNTS),
      training("train a context tagger", hmm_train_tagger, HMM_TRAIN_CONTEXT),
      training("count a tagger", hmm_train_tagger, HMM_TRAIN_COUNTS)};
  return all;
}

std::string result_of(const Job& job, const Shared& shared, hmm_workspace* workspace) {
  std::string out;
  job.run(shared, workspace, out);
  return out;
}

}  // namespace hmm::test
