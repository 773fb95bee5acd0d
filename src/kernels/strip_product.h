// A matrix product, for a narrow strip of columns at a time.
#pragma once

#include <cstddef>

namespace hmm::kernels {

inline constexpr size_t kStripColumns = 32;

// sums += left * strip. `strip` is `depth` rows of kStripColumns. The rows of `left` and those of
// `sums` are `stride` apart, and all but `left` are aligned.
struct StripProduct {
  const double* left = nullptr;
  const double* strip = nullptr;
  double* sums = nullptr;
  size_t rows = 0;
  size_t depth = 0;
  size_t stride = 0;
};

void add_strip_product(const StripProduct& product);

}  // namespace hmm::kernels
