// Times libhmm's segmenter beside jieba-rs, in one process, and prints Markdown tables.
//   segmenter_bench PEER_LIBRARY TEXT_FILE COUNTS_MODEL [Google Benchmark's flags]
#include <benchmark/benchmark.h>
#include <hmm/hmm.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <span>

#include "segmenter/jieba_peer.h"

namespace hmm::bench {
namespace {

hmm_error error;  // NOLINT(*-non-const-global-variables)

void check(hmm_status status) {
  if (status != HMM_OK) throw std::runtime_error(error.message);
}

// Calls as a host does: with a workspace, and for terms too.
class Ours {
 public:
  explicit Ours(const std::string& model_path = "", std::string_view words = "") {
    hmm_model* model = nullptr;
    hmm_dictionary* dictionary = nullptr;
    hmm_segmenter* segmenter = nullptr;
    hmm_workspace* workspace = nullptr;
    if (!model_path.empty()) check(hmm_model_load(model_path.c_str(), &model, &error));
    if (!words.empty()) {
      check(hmm_dictionary_load_memory(words.data(), words.size(), &dictionary, &error));
    }
    check(hmm_segmenter_create(model, dictionary, &segmenter, &error));
    check(hmm_workspace_create(&workspace, &error));
    segmenter_.reset(segmenter, hmm_segmenter_free);
    workspace_.reset(workspace, hmm_workspace_free);
    hmm_dictionary_free(dictionary);
    hmm_model_free(model);
  }

  std::span<const hmm_token> segment(std::string_view text, hmm_mode mode = HMM_MODE_WORDS) {
    if (tokens_.size() < 2 * text.size()) {
      tokens_.resize(2 * text.size());
      terms_.resize(16 * text.size());
    }
    const hmm_text_options options{.size = sizeof options, .mode = mode};
    hmm_text_result result{.size = sizeof result};
    check(hmm_segment(segmenter_.get(), text.data(), text.size(), &options, tokens_.data(),
                      tokens_.size(), terms_.data(), terms_.size(), &result, workspace_.get(),
                      &error));
    return {tokens_.data(), result.tokens};
  }

  size_t run(hmm_mode mode, const Batch& texts) {
    size_t tokens = 0;
    for (size_t i = 0; i < texts.size(); ++i) tokens += segment(texts[i], mode).size();
    return tokens;
  }

 private:
  std::shared_ptr<hmm_segmenter> segmenter_;
  std::shared_ptr<hmm_workspace> workspace_;
  std::vector<hmm_token> tokens_;
  std::string terms_;
};

Batch read_lines(const std::string& path) {
  Batch lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.empty()) lines.add(line);
  }
  if (lines.size() == 0) throw std::runtime_error("no text in " + path);
  return lines;
}

// Each line's whole pieces of ten characters.
Batch queries_from(const Batch& lines) {
  Batch queries;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    for (size_t start = 0, end = 1, length = 0; end <= line.size(); ++end) {
      if (end < line.size() && (line[end] & 0xC0) == 0x80) continue;
      if (++length % 10 != 0) continue;
      queries.add(line.substr(start, end - start));
      start = end;
    }
  }
  return queries;
}

Batch documents_from(const Batch& lines) {
  constexpr size_t kLines = 200;
  Batch documents;
  for (size_t first = 0; first < lines.size(); first += kLines) {
    std::string document;
    for (size_t i = first; i < std::min(first + kLines, lines.size()); ++i) {
      (document += lines[i]) += '\n';
    }
    documents.add(document);
  }
  return documents;
}

// Distinct compounds of two words of the text. They are neighbours there, so every entry matches,
// unless `mixed`, which draws the second word from elsewhere.
std::string compounds_from(const Batch& lines, size_t count, bool mixed) {
  Ours segmenter;
  std::vector<std::pair<std::string_view, std::string_view>> neighbours;
  for (size_t i = 0; i < lines.size(); ++i) {
    std::string_view previous;
    for (const hmm_token& token : segmenter.segment(lines[i])) {
      const std::string_view word = lines[i].substr(token.start, token.end - token.start);
      const bool is_han = token.kind == HMM_TOKEN_WORD && word.size() == size_t{3} * token.span;
      if (is_han && !previous.empty()) neighbours.emplace_back(previous, word);
      previous = is_han ? word : "";
    }
  }
  std::mt19937 random(1);  // NOLINT(cert-*)
  std::set<std::string> seen;
  std::string words;
  for (size_t tries = 0; seen.size() < count && tries < 20 * count; ++tries) {
    const auto& pair = neighbours[random() % neighbours.size()];
    const auto& other = mixed ? neighbours[random() % neighbours.size()] : pair;
    const std::string word = std::string(pair.first).append(other.second);
    if (seen.insert(word).second) words += word + " 100 n\n";
  }
  return words;
}

// Keeps each benchmark's median time, in seconds.
class Medians : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name != "median") continue;
      seconds[run.run_name.function_name] = run.GetAdjustedRealTime();
    }
  }

  std::map<std::string, double> seconds;
};

struct Comparison {
  std::string name;
  size_t bytes;  // 0 to report the time
  std::function<size_t()> ours, peer;
};

void compare(const std::vector<Comparison>& comparisons) {
  const auto add = [](const std::string& name, const std::function<size_t()>& pass) {
    const auto body = [&pass](benchmark::State& state) {
      for ([[maybe_unused]] auto turn : state) benchmark::DoNotOptimize(pass());
    };
    benchmark::RegisterBenchmark(name.c_str(), body)->Iterations(1)->Unit(benchmark::kSecond);
  };
  for (const Comparison& each : comparisons) {
    add("libhmm/" + each.name, each.ours);
    add("jieba/" + each.name, each.peer);
  }
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);
  std::puts("| Job | libhmm | jieba-rs | Ratio |\n|---|---|---|---|");
  for (const Comparison& each : comparisons) {
    const double ours = medians.seconds["libhmm/" + each.name];
    const double peer = medians.seconds["jieba/" + each.name];
    if (ours == 0) continue;
    const auto figure = [&](double seconds) {
      return each.bytes == 0 ? seconds * 1e3 : static_cast<double>(each.bytes) / seconds / 1e6;
    };
    const char* unit = each.bytes == 0 ? "ms" : "MB/s";
    std::printf("| %s | %.0f %s | %.0f %s | %.2f |\n", each.name.c_str(), figure(ours), unit,
                figure(peer), unit, peer / ours);
  }
}

void compare_speeds(const std::string& library, const std::string& text,
                    const std::string& counts_model) {
  const Batch lines = read_lines(text);
  const Batch queries = queries_from(lines);
  const Batch documents = documents_from(lines);
  const std::string few_words = compounds_from(lines, 10'000, false);
  const std::string many_words = compounds_from(lines, 1'000'000, true);
  Ours ours;
  Ours ours_with_words("", few_words);
  Ours counts(counts_model);
  const JiebaPeer peer(library);
  JiebaPeer peer_with_words(library);
  peer_with_words.load(few_words);

  const auto job = [](const char* name, const Batch& texts, Ours& our_side, hmm_mode mode,
                      const JiebaPeer& their_side) {
    const auto theirs = mode == HMM_MODE_INDEX ? JiebaPeer::kCutForSearch : JiebaPeer::kCut;
    return Comparison{name, texts.text.size(), [&, mode] { return our_side.run(mode, texts); },
                      [&, theirs] { return their_side.run(theirs, texts); }};
  };
  compare({
      job("words, by line", lines, ours, HMM_MODE_WORDS, peer),
      job("words, by 200 lines", documents, ours, HMM_MODE_WORDS, peer),
      job("words, by 10 characters", queries, ours, HMM_MODE_WORDS, peer),
      job("query, by 10 characters", queries, ours, HMM_MODE_QUERY, peer),
      job("index, by line", lines, ours, HMM_MODE_INDEX, peer),
      job("words with 10,000 user words", lines, ours_with_words, HMM_MODE_WORDS, peer_with_words),
      job("index with 10,000 user words", lines, ours_with_words, HMM_MODE_INDEX, peer_with_words),
      job("words by the counts model", lines, counts, HMM_MODE_WORDS, peer),
      {"loading 1,000,000 user words", 0,
       [&] { return Ours("", many_words).segment("中文").size(); },
       [&] {
         JiebaPeer(library).load(many_words);
         return size_t{0};
       }},
  });
}

// Memory that no other process can share, in kilobytes.
long private_memory() {
  std::ifstream status("/proc/self/status");
  long kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "RssAnon:") status >> kilobytes;
  }
  return kilobytes;
}

// Only the first opening in a process tells anything, so each is timed once.
void compare_openings(const std::string& library) {
  const auto report = [](const char* name, const auto& open) {
    const long memory = private_memory();
    const auto start = std::chrono::steady_clock::now();
    const auto opened = open();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("| %s | %.2f ms | %ld KB |\n", name, time.count(), private_memory() - memory);
  };
  std::puts("| Opening, up to the first token | Time | Private memory |\n|---|---|---|");
  report("libhmm", [] {
    Ours ours;
    ours.segment("中文");
    return ours;
  });
  report("jieba-rs", [&] { return JiebaPeer(library); });
  std::puts("");
}

}  // namespace
}  // namespace hmm::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 4) throw std::runtime_error("usage: segmenter_bench PEER_LIBRARY TEXT COUNTS_MODEL");
  hmm::bench::compare_openings(argv[1]);
  hmm::bench::compare_speeds(argv[1], argv[2], argv[3]);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
