// The rows of the words that a workspace has lately seen, by their bytes. Text repeats its words,
// unknown ones too, so most need no folding, no look-up and no guess. Tags never depend on it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>

#include "base/aligned.h"
#include "text/tagger/model.h"

namespace hmm {

class RecentWords {
 public:
  // A key is read from this many bytes, however short the word is.
  static constexpr size_t kReadAhead = 16;

  // Up to 13 bytes of a word, then its size and encoding. An entry adds the pair symbol to
  // them, and then holds the own row and the two of the context: one cache line, for 16 tags.
  struct Key {
    uint64_t low;
    uint64_t high;
  };

  // A view to pass by value, so that the compiler keeps its fields in registers.
  class Entries {
   public:
    Entries(int8_t* memory, size_t count, size_t stride)
        : memory_(memory), count_(count), stride_(stride) {}

    // Points to some entry, and returns whether it is this key's.
    bool read(Key key, WordRows& rows, uint16_t& pair_symbol) const {
      const int8_t* entry = find(key);
      Key found{};
      std::memcpy(&found, entry, sizeof found);
      rows.own = entry + sizeof found;
      rows.context = rows.own + stride_;
      pair_symbol = static_cast<uint16_t>(found.high >> kSymbolShift);
      return ((found.low ^ key.low) | (found.high ^ key.high) << (64 - kSymbolShift)) == 0;
    }

    // This may overwrite what read() pointed to.
    void write(Key key, const WordRows& rows, uint16_t pair_symbol) const {
      if ((key.high >> kSizeShift & kSizeMask) > kLongestWord) return;
      int8_t* entry = find(key);
      key.high |= uint64_t{pair_symbol} << kSymbolShift;
      std::memcpy(entry, &key, sizeof key);
      // In pieces of constant size, which need no call.
      constexpr size_t kPiece = tag_stride(1);
      for (size_t i = 0; i < stride_; i += kPiece) {
        std::memcpy(entry + sizeof key + i, rows.own + i, kPiece);
        std::memcpy(entry + sizeof key + stride_ + 2 * i, rows.context + 2 * i, 2 * kPiece);
      }
    }

   private:
    [[nodiscard]] int8_t* find(Key key) const {
      const uint64_t hash = key.low * 0x9E3779B97F4A7C15U + key.high * 0xD6E8FEB86659FD93U;
      return memory_ + static_cast<size_t>((hash >> 32U) * count_ >> 32U) * entry_size(stride_);
    }

    int8_t* memory_;
    size_t count_;
    size_t stride_;
  };

  template <class Unit>
  static Key key_of(const char* bytes, size_t size) {
    size = std::min(size, kLongestWord + 1);
    Key key{};
    std::memcpy(&key, bytes, sizeof key);
    const uint64_t kind = sizeof(Unit) * (kSizeMask + 1);
    return {key.low & kMasks[size].low, (key.high & kMasks[size].high) | (kind | size)
                                                                             << kSizeShift};
  }

  // Announces some words, and returns whether entries() may be used for them. Clearing the entries
  // takes time, so that waits until one model has had enough words to repay it.
  bool admit(const TaggerModel& model, size_t words) {
    if (model.identity() != identity_) {
      memory_.reserve(kBytes);
      identity_ = model.identity();
      words_seen_ = 0;
    }
    if (words_seen_ >= kWordsBeforeUse) return true;
    words_seen_ += words;
    if (words_seen_ >= kWordsBeforeUse) std::memset(memory_.data(), 0, kBytes);
    return words_seen_ >= kWordsBeforeUse;
  }

  [[nodiscard]] Entries entries(size_t stride) const {
    return {memory_.data(), kBytes / entry_size(stride), stride};
  }

 private:
  static constexpr size_t entry_size(size_t stride) { return sizeof(Key) + 3 * stride; }

  static constexpr size_t kBytes = size_t{1} << 19;
  static constexpr size_t kWordsBeforeUse = 1024;
  static constexpr size_t kLongestWord = 13;
  static constexpr unsigned kSizeShift = 40;
  static constexpr uint64_t kSizeMask = 15;
  static constexpr unsigned kSymbolShift = 48;
  static_assert(std::endian::native == std::endian::little);

  // A word that is too long keeps no bytes.
  static constexpr auto kMasks = [] {
    std::array<Key, kLongestWord + 2> masks{};
    for (size_t size = 1; size <= kLongestWord; ++size) {
      masks[size] = masks[size - 1];
      (size <= 8 ? masks[size].low : masks[size].high) |= uint64_t{0xFF} << (size - 1) % 8 * 8;
    }
    return masks;
  }();

  std::shared_ptr<const void> identity_;
  size_t words_seen_ = 0;
  Scratch<int8_t> memory_;
};

}  // namespace hmm
