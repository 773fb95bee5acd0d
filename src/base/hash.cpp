#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace hmm {

uint64_t hash_bytes(std::string_view bytes, uint64_t seed) noexcept {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace hmm
