// The bytes of a file, aligned so that its tables can be used in place.
#pragma once

#include <string_view>

#include "base/aligned.h"

namespace hmm {

using Bytes = AlignedVector<char>;

inline std::string_view view(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }

}  // namespace hmm
