// Counts and fails allocations, by replacing operator new in a test program that uses it.
#pragma once

#include <cstddef>

namespace hmm::test {

// Calls of operator new so far, on all threads.
size_t allocation_count();

// Their bytes.
size_t allocated_bytes();

template <class Body>
size_t allocations_in(const Body& body) {
  const size_t before = allocation_count();
  body();
  return allocation_count() - before;
}

// While it lives, the allocation that comes after `allowed` others throws std::bad_alloc.
class FailingAllocation {
 public:
  explicit FailingAllocation(size_t allowed);
  FailingAllocation(const FailingAllocation&) = delete;
  FailingAllocation& operator=(const FailingAllocation&) = delete;
  ~FailingAllocation();
};

// While it lives, allocations throw std::bad_alloc once they come to more than `allowed` bytes in
// all, freed or not.
class MemoryCap {
 public:
  explicit MemoryCap(size_t allowed);
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap();
};

}  // namespace hmm::test
