// Times libhmm's segmenter beside jieba-rs, in one process, and prints Markdown tables.
//   segmenter_bench PEER_LIBRARY TEXT COUNTS_MODEL WORD_LIST [Google Benchmark's flags]
#include <benchmark/benchmark.h>
#include <hmm/hmm.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <random>
#include <set>
#include <span>

#include "segmenter/comparison.h"

namespace hmm::bench {
namespace {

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

  std::span<const hmm_token> segment(std::string_view text, hmm_mode mode = HMM_MODE_WORDS,
                                     uint32_t flags = 0) {
    if (tokens_.size() < 2 * text.size()) {
      tokens_.resize(2 * text.size());
      terms_.resize(16 * text.size());
    }
    const hmm_text_options options{.size = sizeof options, .mode = mode, .flags = flags};
    hmm_text_result result{.size = sizeof result};
    check(hmm_segment(segmenter_.get(), text.data(), text.size(), &options, tokens_.data(),
                      tokens_.size(), terms_.data(), wants_terms_ ? terms_.size() : HMM_NO_TERMS,
                      &result, workspace_.get(), &error));
    return {tokens_.data(), result.tokens};
  }

  void decline_terms() { wants_terms_ = false; }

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
  bool wants_terms_ = true;
};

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

void compare_speeds(const std::string& library, const Batch& lines, const std::string& counts_model,
                    const std::string& word_list) {
  const Batch queries = queries_from(lines);
  const Batch documents = documents_from(lines);
  const std::string few_words = compounds_from(lines, 10'000, false);
  const std::string many_words = compounds_from(lines, 1'000'000, true);
  Ours ours;
  Ours ours_with_words("", few_words);
  std::string listed_words;
  std::getline(std::ifstream(word_list), listed_words, '\0');
  Ours ours_with_listed_words("", listed_words);
  JiebaPeer peer_with_listed_words(library);
  peer_with_listed_words.load(listed_words);
  Ours without_terms;
  without_terms.decline_terms();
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
      job("words, by line, without terms", lines, without_terms, HMM_MODE_WORDS, peer),
      job("words, by 200 lines", documents, ours, HMM_MODE_WORDS, peer),
      job("words, by 10 characters", queries, ours, HMM_MODE_WORDS, peer),
      job("query, by 10 characters", queries, ours, HMM_MODE_QUERY, peer),
      job("index, by line", lines, ours, HMM_MODE_INDEX, peer),
      job("words with 10,000 listed words", lines, ours_with_listed_words, HMM_MODE_WORDS,
          peer_with_listed_words),
      job("words with 10,000 common compounds", lines, ours_with_words, HMM_MODE_WORDS,
          peer_with_words),
      job("index with 10,000 common compounds", lines, ours_with_words, HMM_MODE_INDEX,
          peer_with_words),
      job("words by the counts model", lines, counts, HMM_MODE_WORDS, peer),
      {"loading 1,000,000 user words", 0,
       [&] { return Ours("", many_words).segment("中文").size(); },
       [&] {
         JiebaPeer(library).load(many_words);
         return size_t{0};
       }},
  });
}

// The tokens of the index mode, and the share of random stretches of 2 to 8 Han characters that
// find their line as a phrase.
void report_index(const char* name, const Batch& lines, uint32_t flags) {
  Ours documents;
  Ours queries;
  std::mt19937 random(1);  // NOLINT(cert-*)
  size_t tokens = 0;
  size_t tried = 0;
  size_t found = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto index = documents.segment(lines[i], HMM_MODE_INDEX, flags);
    tokens += index.size();
    const auto units = queries.segment(lines[i], HMM_MODE_UNITS);
    const size_t length = 2 + random() % 7;
    if (units.size() < length) continue;
    const auto stretch = units.subspan(random() % (units.size() - length + 1), length);
    const uint32_t start = stretch.front().start;
    const uint32_t size = stretch.back().end - start;
    const auto is_han = [](const hmm_token& unit) { return unit.kind == HMM_TOKEN_WORD; };
    if (size != 3 * length || !std::ranges::all_of(stretch, is_han)) continue;
    const auto is_held = [&](const hmm_token& wanted) {
      return std::ranges::any_of(index, [&](const hmm_token& held) {
        return held.start == start + wanted.start && held.end == start + wanted.end;
      });
    };
    ++tried;
    found += std::ranges::all_of(
                 queries.segment(lines[i].substr(start, size), HMM_MODE_QUERY, flags), is_held)
                 ? 1
                 : 0;
  }
  std::printf("| %s | %zu | %.1f%% |\n", name, tokens,
              100.0 * static_cast<double>(found) / static_cast<double>(tried));
}

void compare_indexes(const Batch& lines) {
  std::puts("\n| Index | Tokens | Stretches found |\n|---|---|---|");
  report_index("default", lines, 0);
  report_index("with pairs", lines, HMM_TEXT_PAIRS);
  report_index("without characters", lines, HMM_TEXT_OMIT_CHARACTERS);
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
  if (argc != 5)
    throw std::runtime_error("usage: segmenter_bench PEER_LIBRARY TEXT COUNTS_MODEL WORD_LIST");
  hmm::bench::compare_openings(argv[1]);
  const hmm::bench::Batch lines = hmm::bench::read_lines(argv[2]);
  hmm::bench::compare_speeds(argv[1], lines, argv[3], argv[4]);
  hmm::bench::compare_indexes(lines);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
