// An immutable, aligned array that owns its values or uses them in place in a model's bytes.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "base/aligned.h"

namespace hmm {

// Copies share the values. They are stored as raw bytes, so T has fixed-width fields and no
// padding.
template <class T>
class Table {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Table() = default;

  explicit Table(AlignedVector<T>&& values) {
    auto owned = std::make_shared<const AlignedVector<T>>(std::move(values));
    values_ = *owned;
    owner_ = std::move(owned);
  }

  explicit Table(std::span<const T> values)
      : Table(AlignedVector<T>(values.begin(), values.end())) {}

  // `owner` keeps `values` alive; it is null for the library's own constant data.
  Table(std::span<const T> values, std::shared_ptr<const void> owner)
      : values_(values), owner_(std::move(owner)) {}

  [[nodiscard]] const T* data() const { return values_.data(); }
  [[nodiscard]] size_t size() const { return values_.size(); }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  const T& operator[](size_t index) const { return values_[index]; }

 private:
  std::span<const T> values_;
  std::shared_ptr<const void> owner_;
};

}  // namespace hmm
