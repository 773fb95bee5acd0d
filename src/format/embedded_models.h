// The model files that are built into the library.
#pragma once

#include <string_view>

namespace hmm {

// Aligned, read-only and shared among processes. Empty in a build that leaves the model out.
std::string_view embedded_segmenter_bytes();
std::string_view embedded_tagger_bytes();

}  // namespace hmm
