#include "base/aligned.h"

#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hmm {

void* allocate_aligned(size_t bytes) {
  void* const memory = ::operator new(bytes, std::align_val_t{kAlignment});
#ifdef MADV_HUGEPAGE
  // Taking fresh pages one by one costs more than most work that fills them. It is only advice, and
  // names no byte outside the block.
  constexpr size_t kHugePage = size_t{2} << 20;
  if (bytes >= 4 * kHugePage) {
    const size_t skipped = (0 - reinterpret_cast<uintptr_t>(memory)) % kHugePage;
    madvise(static_cast<char*>(memory) + skipped, (bytes - skipped) / kHugePage * kHugePage,
            MADV_HUGEPAGE);
  }
#endif
  return memory;
}

}  // namespace hmm
