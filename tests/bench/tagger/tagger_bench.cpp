// Times tagging, beside jieba-rs where it can do the same job. Each iteration is one pass.
//   tagger_bench PEER_LIBRARY RAW_TEXT ENGLISH_MODEL SPACED_ENGLISH [Google Benchmark's flags]
#include <benchmark/benchmark.h>
#include <hmm/hmm.h>

#include <cstdio>
#include <functional>
#include <sstream>

#include "segmenter/comparison.h"

namespace hmm::bench {
namespace {

std::shared_ptr<hmm_tagger> open_tagger(const char* path) {
  hmm_model* model = nullptr;
  hmm_tagger* tagger = nullptr;
  if (path != nullptr) check(hmm_model_load(path, &model, &error));
  check(hmm_tagger_create(model, nullptr, &tagger, &error));
  hmm_model_free(model);
  return {tagger, hmm_tagger_free};
}

// A workspace remembers words, so each pass gets a new one.
std::shared_ptr<hmm_workspace> new_workspace() {
  hmm_workspace* workspace = nullptr;
  check(hmm_workspace_create(&workspace, &error));
  return {workspace, hmm_workspace_free};
}

void tag_lines(const hmm_tagger* tagger, const Batch& lines, bool with_terms,
               bool with_confidences) {
  const auto workspace = new_workspace();
  std::vector<hmm_token> tokens;
  std::vector<float> confidences;
  std::string terms;
  hmm_text_result result{.size = sizeof result};
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    if (tokens.size() < line.size()) {
      tokens.resize(line.size());
      confidences.resize(line.size());
      terms.resize(16 * line.size());
    }
    check(hmm_tag(tagger, line.data(), line.size(), nullptr, tokens.data(),
                  with_confidences ? confidences.data() : nullptr, tokens.size(), terms.data(),
                  with_terms ? terms.size() : HMM_NO_TERMS, &result, workspace.get(), &error));
  }
}

void tag_sentences(const hmm_tagger* tagger, const std::vector<Batch>& sentences) {
  const auto workspace = new_workspace();
  std::vector<int32_t> tags;
  for (const Batch& words : sentences) {
    if (tags.size() < words.size()) tags.resize(words.size());
    check(hmm_tag_words(tagger, HMM_UTF8, words.text.data(), words.offsets.data(), words.size(),
                        nullptr, 0, tags.data(), nullptr, workspace.get(), &error));
  }
}

// `items` are bytes or words.
void add(const char* name, size_t items, const std::function<void()>& pass) {
  const auto body = [=](benchmark::State& state) {
    for ([[maybe_unused]] auto turn : state) pass();
    state.SetItemsProcessed(static_cast<int64_t>(items));
  };
  benchmark::RegisterBenchmark(name, body)->Iterations(1);  // NOLINT(*NewDeleteLeaks): it owns them
}

void run(char** paths) {
  const JiebaPeer peer(paths[0]);
  const Batch lines = read_lines(paths[1]);
  const auto chinese = open_tagger(nullptr);
  const size_t bytes = lines.text.size();
  add("jieba", bytes, [&] { benchmark::DoNotOptimize(peer.run(JiebaPeer::kTag, lines)); });
  add("tags", bytes, [&] { tag_lines(chinese.get(), lines, false, false); });
  add("terms", bytes, [&] { tag_lines(chinese.get(), lines, true, false); });
  add("confidences", bytes, [&] { tag_lines(chinese.get(), lines, false, true); });

  const auto english = open_tagger(paths[2]);
  const Batch spaced = read_lines(paths[3]);
  std::vector<Batch> sentences;
  size_t words = 0;
  for (size_t i = 0; i < spaced.size(); ++i) {
    words += sentences.emplace_back(split(std::istringstream(std::string(spaced[i])), ' ')).size();
  }
  add("english", words, [&] { tag_sentences(english.get(), sentences); });
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace hmm::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 5) {
    throw std::runtime_error(
        "usage: tagger_bench PEER_LIBRARY RAW_TEXT ENGLISH_MODEL SPACED_ENGLISH");
  }
  hmm::bench::run(argv + 1);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
