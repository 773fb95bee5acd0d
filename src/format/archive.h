// Portable archives on Boost.Serialization's archive concept. Boost's own binary archive depends on
// its version and the word size, and trusts the lengths that it reads; these do neither.
//
// A class gives `template <class Archive> void serialize(Archive& archive, unsigned version)`, and
// validates itself there `if constexpr (Archive::is_loading::value)` unless `archive.trusted()`.
// Fields are fixed-width numbers (never size_t or long), enums, bool, std::string, std::array,
// std::vector, Table, std::shared_ptr<const T> (which may be null) and such classes.
#pragma once

#include <array>
#include <bit>
#include <boost/mpl/bool.hpp>
#include <boost/serialization/serialization.hpp>
#include <boost/serialization/version.hpp>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"
#include "base/table.h"

namespace hmm {

static_assert(std::endian::native == std::endian::little, "tables are used in place");

template <class T>
concept PlainField = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, bool>;

class OutputArchive {
 public:
  using is_saving = boost::mpl::true_;
  using is_loading = boost::mpl::false_;

  // Appends to `bytes`; tables are aligned from its start.
  explicit OutputArchive(Bytes& bytes) : bytes_(&bytes) {}

  template <class T>
  OutputArchive& operator&(const T& value) {
    save(value);
    return *this;
  }

  void save_binary(const void* data, size_t length) {
    const auto* first = static_cast<const char*>(data);
    bytes_->insert(bytes_->end(), first, first + length);
  }

 private:
  template <class T>
  void save(const T& value) {
    if constexpr (PlainField<T>) {
      save_binary(&value, sizeof value);
    } else {
      constexpr uint32_t kVersion = boost::serialization::version<T>::value;
      save(kVersion);
      boost::serialization::serialize_adl(*this, const_cast<T&>(value), kVersion);
    }
  }

  void save(bool value) { save(static_cast<uint8_t>(value)); }

  void save(const std::string& text) {
    save(uint64_t{text.size()});
    save_binary(text.data(), text.size());
  }

  template <class T, size_t kSize>
  void save(const std::array<T, kSize>& values) {
    for (const T& value : values) save(value);
  }

  template <class T, class Allocator>
  void save(const std::vector<T, Allocator>& values) {
    save(uint64_t{values.size()});
    if constexpr (PlainField<T>) {
      save_binary(values.data(), values.size() * sizeof(T));
    } else {
      for (const T& value : values) save(value);
    }
  }

  template <class T>
  void save(const Table<T>& table) {
    static_assert(std::has_unique_object_representations_v<T> || std::is_floating_point_v<T>,
                  "padding would make the file differ from run to run");
    save(uint64_t{table.size()});
    bytes_->resize(round_up(bytes_->size(), kAlignment));
    save_binary(table.data(), table.size() * sizeof(T));
  }

  template <class T>
  void save(const std::shared_ptr<const T>& pointer) {
    save(pointer != nullptr);
    if (pointer) save(*pointer);
  }

  Bytes* bytes_;
};

class InputArchive {
 public:
  using is_saving = boost::mpl::false_;
  using is_loading = boost::mpl::true_;

  // `bytes` is aligned, and tables point into it. `owner` keeps it alive, and is null only for
  // bytes that were built into the library.
  InputArchive(std::string_view bytes, std::shared_ptr<const void> owner)
      : bytes_(bytes), owner_(std::move(owner)) {}

  template <class T>
  InputArchive& operator&(T& value) {
    load(value);
    return *this;
  }

  void load_binary(void* data, size_t length) {
    const char* source = take(length);
    if (length > 0) std::memcpy(data, source, length);
  }

  // The embedded models are validated by the tests, not at each opening, which would read every
  // page.
  [[nodiscard]] bool trusted() const { return owner_ == nullptr; }

  [[nodiscard]] size_t bytes_left() const { return bytes_.size() - offset_; }

 private:
  const char* take(size_t length) {
    if (length > bytes_left()) overrun();
    return bytes_.data() + std::exchange(offset_, offset_ + length);
  }

  size_t load_count(size_t least_bytes_each) {
    uint64_t count = 0;
    load(count);
    if (count > bytes_left() / least_bytes_each) overrun();
    return static_cast<size_t>(count);
  }

  [[noreturn]] static void overrun() {
    fail(HMM_ERROR_FORMAT, "the file is damaged: a field runs past its end");
  }

  template <class T>
  void load(T& value) {
    if constexpr (PlainField<T>) {
      load_binary(&value, sizeof value);
    } else {
      uint32_t version = 0;
      load(version);
      if (version > uint32_t{boost::serialization::version<T>::value}) {
        fail(HMM_ERROR_VERSION, "the file was written by a newer libhmm; upgrade to read it");
      }
      boost::serialization::serialize_adl(*this, value, version);
    }
  }

  void load(bool& value) { value = *take(1) != 0; }

  void load(std::string& text) {
    const size_t length = load_count(1);
    text.assign(take(length), length);
  }

  template <class T, size_t kSize>
  void load(std::array<T, kSize>& values) {
    for (T& value : values) load(value);
  }

  template <class T, class Allocator>
  void load(std::vector<T, Allocator>& values) {
    if constexpr (PlainField<T>) {
      values.resize(load_count(sizeof(T)));
      load_binary(values.data(), values.size() * sizeof(T));
    } else {
      // Grown one by one, so that memory follows the bytes read and not a count that may be wrong.
      values.clear();
      for (size_t left = load_count(1); left > 0; --left) load(values.emplace_back());
    }
  }

  template <class T>
  void load(Table<T>& table) {
    const size_t count = load_count(sizeof(T));
    take(round_up(offset_, kAlignment) - offset_);
    table = Table<T>({reinterpret_cast<const T*>(take(count * sizeof(T))), count}, owner_);
  }

  template <class T>
  void load(std::shared_ptr<const T>& pointer) {
    bool present = false;
    load(present);
    auto loaded = present ? std::make_shared<T>() : nullptr;
    if (present) load(*loaded);
    pointer = std::move(loaded);
  }

  std::string_view bytes_;
  std::shared_ptr<const void> owner_;
  size_t offset_ = 0;
};

}  // namespace hmm
