// Progress on standard error: a bar on a terminal, and elsewhere a line now and then.
#pragma once

#include <hmm/hmm.h>

#include <chrono>
#include <string>

namespace hmm::cli {

class ProgressBar {
 public:
  // `objective` names what the library reports: "accuracy".
  ProgressBar(std::string task, std::string objective);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  template <class Options>
  Options attached_to(Options options) {
    options.progress = [](void* bar, const hmm_progress* progress) {
      static_cast<ProgressBar*>(bar)->show(*progress);
      return 0;
    };
    options.progress_context = this;
    return options;
  }

 private:
  void show(const hmm_progress& progress);

  std::string task_;
  std::string objective_;
  bool terminal_;
  std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

}  // namespace hmm::cli
