#include "cli/progress_bar.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

#include "base/error.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

constexpr std::string_view kClearLine = "\r\x1B[K";

}  // namespace

ProgressBar::ProgressBar(std::string task, std::string objective)
    : task_(std::move(task)),
      objective_(std::move(objective)),
      terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (terminal_) std::cerr << kClearLine;
}

void ProgressBar::show(const hmm_progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_ < std::chrono::milliseconds(terminal_ ? 100 : 5000)) return;
  shown_ = now;

  std::string state =
      concat(fixed(100 * progress.fraction, 0), "%, iteration ", progress.iteration);
  if (!std::isnan(progress.objective)) {
    state += concat(", ", objective_, ' ', significant(progress.objective, 7));
  }
  if (!terminal_) {
    std::cerr << concat(task_, ": ", state, '\n');
    return;
  }
  constexpr size_t kCells = 16;
  std::string bar(static_cast<size_t>(std::clamp(progress.fraction, 0.0, 1.0) * kCells), '#');
  bar.resize(kCells, '.');
  std::cerr << concat(kClearLine, task_, " [", bar, "] ", state);
}

}  // namespace hmm::cli
