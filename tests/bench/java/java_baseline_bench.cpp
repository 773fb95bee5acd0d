// The C API's time for the calls that the Java benchmark makes. Prints the median, in nanoseconds.
//   java_baseline_bench segment FILE   a pass over the lines of a UTF-16 file, a call for each
//   java_baseline_bench viterbi MODEL  one call on ten steps
#include <hmm/hmm.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  hmm_error error;
  if (function(arguments..., &error) != HMM_OK) throw std::runtime_error(error.message);
}

template <class Operation>
double median_nanoseconds(int repeats, Operation operation) {
  std::vector<double> times(301);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; ++i) operation();
    time =
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2] / repeats;
}

std::vector<std::u16string> read_lines(const char* path) {
  std::u16string all(std::filesystem::file_size(path) / 2, u'\0');
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(all.data()), all.size() * 2);
  std::vector<std::u16string> lines(1);
  for (const char16_t unit : all) {
    if (unit == u'\n') {
      lines.emplace_back();
    } else {
      lines.back() += unit;
    }
  }
  return lines;
}

double time_segmenting(const char* path, hmm_workspace* workspace) {
  const std::vector<std::u16string> lines = read_lines(path);
  hmm_segmenter* segmenter = nullptr;
  call(hmm_segmenter_create, nullptr, nullptr, &segmenter);
  const hmm_text_options options{.size = sizeof options, .encoding = HMM_UTF16};
  std::vector<hmm_token> tokens(HMM_TEXT_WINDOW);
  std::vector<uint16_t> terms(HMM_TEXT_WINDOW);
  hmm_text_result result{.size = sizeof result};
  const double time = median_nanoseconds(1, [&] {
    for (const std::u16string& line : lines) {
      call(hmm_segment, segmenter, line.data(), line.size(), &options, tokens.data(), tokens.size(),
           terms.data(), terms.size(), &result, workspace);
    }
  });
  hmm_segmenter_free(segmenter);
  return time;
}

double time_viterbi(const char* path, hmm_workspace* workspace) {
  hmm_model* model = nullptr;
  call(hmm_model_load, path, &model);
  const std::vector<int32_t> days = {0, 1, 2, 3, 4, 0, 1, 2, 3, 4};
  std::vector<int32_t> states(days.size());
  double score = 0;
  const double time = median_nanoseconds(10000, [&] {
    call(hmm_viterbi, model, HMM_INT32, days.data(), days.size(), states.data(), &score, workspace);
  });
  hmm_model_free(model);
  return time;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: java_baseline_bench segment|viterbi FILE");
  hmm_workspace* workspace = nullptr;
  call(hmm_workspace_create, &workspace);
  const auto timer = std::string(arguments[1]) == "segment" ? time_segmenting : time_viterbi;
  std::cout << std::fixed << timer(arguments[2], workspace);
  hmm_workspace_free(workspace);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
