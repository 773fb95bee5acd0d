// Memory aligned to a cache line, which also suits every SIMD width.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

#include "base/checked.h"

namespace hmm {

inline constexpr size_t kAlignment = 64;

void* allocate_aligned(size_t bytes);

template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class Other>
  AlignedAllocator(const AlignedAllocator<Other>& /*other*/) noexcept {}

  static T* allocate(size_t count) {
    return static_cast<T*>(allocate_aligned(checked_product(count, sizeof(T))));
  }
  static void deallocate(T* memory, size_t /*count*/) noexcept {
    ::operator delete(memory, std::align_val_t{kAlignment});
  }
  bool operator==(const AlignedAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

// Uninitialised room that only grows, so that a warm call allocates nothing.
template <class T>
class Scratch {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  // The contents are lost when it grows.
  T* reserve(size_t count) {
    if (count > capacity_) [[unlikely]] {
      const size_t grown = std::max(count, capacity_ + capacity_ / 2);
      capacity_ = 0;
      memory_.reset();
      memory_.reset(AlignedAllocator<T>::allocate(grown));
      capacity_ = grown;
    }
    return memory_.get();
  }

  [[nodiscard]] T* data() const { return memory_.get(); }

 private:
  struct Release {
    void operator()(T* memory) const noexcept { AlignedAllocator<T>::deallocate(memory, 0); }
  };

  std::unique_ptr<T, Release> memory_;
  size_t capacity_ = 0;
};

}  // namespace hmm
