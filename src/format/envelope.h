// The 64 bytes ahead of every archive: magic, format version, content, length and checksum.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/bytes.h"
#include "format/archive.h"

namespace hmm {

enum class Content : uint32_t { kModel = 1, kStatistics = 2 };

inline constexpr uint32_t kFormatVersion = 1;
inline constexpr size_t kEnvelopeSize = 64;

// Whether `bytes` starts as a binary file does, as far as it goes.
bool has_magic(std::string_view bytes);

// Fills in the first kEnvelopeSize bytes from the rest.
void seal(Bytes& bytes, Content content);

// Of a file that was sealed or opened.
uint64_t checksum_of(std::string_view bytes);

// Checks the envelope and returns the archive in it. `owner` is as for InputArchive.
InputArchive open_envelope(std::string_view bytes, std::shared_ptr<const void> owner,
                           Content content);

template <class T>
Bytes save_binary(const T& value, Content content) {
  Bytes bytes(kEnvelopeSize);
  OutputArchive(bytes) & value;
  seal(bytes, content);
  return bytes;
}

template <class T>
void load_binary(std::string_view bytes, const std::shared_ptr<const void>& owner, Content content,
                 T& value) {
  InputArchive archive = open_envelope(bytes, owner, content);
  archive & value;
  if (archive.bytes_left() != 0) fail(HMM_ERROR_FORMAT, "the file is damaged: it has spare bytes");
}

// From bytes that need not be aligned or outlive the call.
template <class T>
void load_binary(std::string_view bytes, Content content, T& value) {
  const auto copy = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
  load_binary(view(*copy), copy, content, value);
}

}  // namespace hmm
