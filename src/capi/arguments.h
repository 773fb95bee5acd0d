// Checks on what callers pass: pointers, arrays, batches and structs that grow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "base/checked.h"
#include "base/error.h"

namespace hmm::capi {

template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) fail(HMM_ERROR_ARGUMENT, name, " is NULL");
  return *pointer;
}

template <class T>
std::span<T> required_array(T* values, size_t count, std::string_view name) {
  if (values == nullptr && count > 0) fail(HMM_ERROR_ARGUMENT, name, " is NULL");
  return {values, count};
}

inline std::string_view required_bytes(const void* bytes, size_t length, std::string_view name) {
  return {required_array(static_cast<const char*>(bytes), length, name).data(), length};
}

template <class T, class Value>
void set_optional(T* result, Value value) {
  if (result != nullptr) *result = value;
}

// The count + 1 offsets of a batch, whose last fits a size_t.
inline std::span<const uint64_t> required_offsets(const uint64_t* offsets, size_t count,
                                                  std::string_view name) {
  static constexpr uint64_t kEmptyBatch = 0;
  if (count == 0) return {&kEmptyBatch, 1};
  check_limit(count, SIZE_MAX / sizeof(uint64_t) - 1, "items");
  const std::span<const uint64_t> all = required_array(offsets, count + 1, name);
  if (all[0] != 0) fail(HMM_ERROR_ARGUMENT, name, " must start at 0, not ", all[0]);
  if (const auto fall = std::ranges::is_sorted_until(all); fall != all.end()) {
    fail(HMM_ERROR_ARGUMENT, name, " decrease at entry ", fall - all.begin());
  }
  check_limit(all.back(), PTRDIFF_MAX, "elements");
  return all;
}

// Reports the size needed, and copies the values if they fit.
template <class T>
void copy_out(std::span<const T> values, T* out, size_t capacity, size_t* count) {
  required(count, "the pointer for the size") = values.size();
  if (values.size() > capacity) {
    fail(HMM_ERROR_BUFFER_TOO_SMALL, "the buffer holds ", capacity, " but needs ", values.size());
  }
  std::ranges::copy(values, required_array(out, values.size(), "the buffer").begin());
}

// No struct has grown yet, so each is at least as large as ours.
template <class Struct>
void check_struct_size(const Struct& value) {
  constexpr size_t kLargestPlausible = 4096;
  if (value.size < sizeof value || value.size > kLargestPlausible) {
    fail(HMM_ERROR_ARGUMENT, "a struct's size field is ", value.size, "; set it to its sizeof, ",
         sizeof value);
  }
}

// NULL gives zeros, which mean the defaults. Fields of a newer header must be unset.
template <class Options>
Options read_options(const Options* options) {
  if (options == nullptr) return Options{.size = sizeof(Options)};
  check_struct_size(*options);
  const auto* bytes = reinterpret_cast<const char*>(options);
  bool newer = std::any_of(bytes + sizeof(Options), bytes + options->size,
                           [](char byte) { return byte != 0; });
  if constexpr (requires { options->reserved; }) newer = newer || options->reserved != 0;
  if (newer) fail(HMM_ERROR_VERSION, "an option is set that needs a newer libhmm");
  return *options;
}

// Keeps the caller's size, and zeroes the fields of a newer header.
template <class Struct>
void write_struct(Struct* out, Struct value, std::string_view name) {
  check_struct_size(required(out, name));
  value.size = out->size;
  std::memset(reinterpret_cast<char*>(out) + sizeof value, 0, value.size - sizeof value);
  *out = value;
}

}  // namespace hmm::capi
