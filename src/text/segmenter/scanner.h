// Cuts text into steps. Where a step ends depends only on the text from its start, so scanning can
// resume at any step.
#pragma once

#include <cstddef>
#include <cstdint>

#include "text/segmenter/steps.h"
#include "unicode/char_table.h"

namespace hmm {

struct Scan {
  size_t steps = 0;
  size_t code_points = 0;
};

struct ScanRequest {
  const CharTable* chars = nullptr;
  size_t max_code_points = kMaxScanLength;
  size_t offset = 0;
  uint32_t term_flags = 0;  // the CharInfo flags that make a term differ
};

// Scans from the offset until the text ends or the code points are passed. `steps` has room for
// kStepPadding more than can be found.
Scan scan_steps(const ScanRequest& request, TextView<char> text, const Steps& steps);
Scan scan_steps(const ScanRequest& request, TextView<char16_t> text, const Steps& steps);

}  // namespace hmm
