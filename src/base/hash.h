// XXH3, for checksums and fingerprints: the same on every platform.
#pragma once

#include <cstdint>
#include <string_view>

namespace hmm {

uint64_t hash_bytes(std::string_view bytes, uint64_t seed = 0) noexcept;

}  // namespace hmm
