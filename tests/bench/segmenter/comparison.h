// Inputs for the text benchmarks, and a table of our times beside a peer's.
#pragma once

#include <benchmark/benchmark.h>
#include <hmm/hmm.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <map>

#include "segmenter/jieba_peer.h"

namespace hmm::bench {

inline hmm_error error;  // NOLINT(*-non-const-global-variables)

inline void check(hmm_status status) {
  if (status != HMM_OK) throw std::runtime_error(error.message);
}

// The parts that are not empty.
inline Batch split(std::istream&& text, char separator) {
  Batch parts;
  for (std::string part; std::getline(text, part, separator);) {
    if (!part.empty()) parts.add(part);
  }
  return parts;
}

inline Batch read_lines(const std::string& path) {
  Batch lines = split(std::ifstream(path), '\n');
  if (lines.size() == 0) throw std::runtime_error("no text in " + path);
  return lines;
}

// Each line's whole pieces of ten characters.
inline Batch queries_from(const Batch& lines) {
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

inline Batch documents_from(const Batch& lines) {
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

inline void compare(const std::vector<Comparison>& comparisons) {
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

}  // namespace hmm::bench
