#include "support/allocations.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

std::atomic<size_t> count = 0;
std::atomic<size_t> bytes = 0;
std::atomic<size_t> failing = SIZE_MAX;
std::atomic<size_t> most_bytes = SIZE_MAX;

void* allocate(size_t size, std::align_val_t alignment) {
  if (size > most_bytes - bytes) throw std::bad_alloc();
  bytes += size;
  if (count++ == failing) throw std::bad_alloc();
  void* memory = nullptr;
#ifdef _WIN32
  memory = _aligned_malloc(size, static_cast<size_t>(alignment));
#else
  if (posix_memalign(&memory, static_cast<size_t>(alignment), size) != 0) memory = nullptr;
#endif
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void release(void* memory) noexcept {
#ifdef _WIN32
  _aligned_free(memory);
#else
  std::free(memory);
#endif
}

constexpr std::align_val_t kDefault{alignof(std::max_align_t)};

}  // namespace

void* operator new(size_t size) { return allocate(size, kDefault); }
void* operator new(size_t size, std::align_val_t alignment) { return allocate(size, alignment); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return allocate(size, kDefault);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { release(memory); }
void operator delete(void* memory, size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release(memory);
}

namespace hmm::test {

size_t allocation_count() { return count; }
size_t allocated_bytes() { return bytes; }

FailingAllocation::FailingAllocation(size_t allowed) { failing = count + allowed; }
FailingAllocation::~FailingAllocation() { failing = SIZE_MAX; }

MemoryCap::MemoryCap(size_t allowed) { most_bytes = bytes + allowed; }
MemoryCap::~MemoryCap() { most_bytes = SIZE_MAX; }

}  // namespace hmm::test
