// A CharInfo for every code point. A model stores its table, so its tokens do not depend on the
// version of ICU that is installed.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "base/table.h"
#include "unicode/char_info.h"

namespace hmm {

class CharTable {
 public:
  // Gives the id of a character from its folded, simplified form.
  using IdOf = std::function<uint16_t(char32_t, CharInfo)>;

  CharTable() = default;
  // `simplified` maps folded characters, and is sorted by source.
  CharTable(std::span<const std::pair<char32_t, char32_t>> simplified, const IdOf& id_of);

  [[nodiscard]] CharInfo operator[](char32_t c) const {
    if (c < kBasicPlane) [[likely]]
      return infos_[c];
    return infos_[blocks_[(c - kBasicPlane) / kBlock] * kBlock + c % kBlock];
  }

  // Indexed by code points below U+10000.
  [[nodiscard]] const CharInfo* basic_plane() const { return infos_.data(); }

  // Of a folded character.
  [[nodiscard]] char32_t simplify(char32_t c) const;
  [[nodiscard]] std::vector<std::pair<char32_t, char32_t>> simplified() const;

  // Of everything but the ids: it changes only if units or their terms could.
  [[nodiscard]] uint64_t fingerprint(bool simplifies) const;

  void validate(size_t id_count) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & infos_ & blocks_ & mappings_ & fingerprint_;
  }

 private:
  static constexpr char32_t kBasicPlane = 0x10000;
  static constexpr size_t kBlock = 256;

  struct Mapping {
    uint32_t from;
    uint32_t to;
  };

  Table<CharInfo> infos_;    // the basic plane, then each distinct block of the others
  Table<uint16_t> blocks_;   // where each block of the other planes lies in infos_
  Table<Mapping> mappings_;  // sorted
  uint64_t fingerprint_ = 0;
};

// The character that stands for this one in a model: its folded form, if that is one character.
char32_t plain_char(char32_t c, CharInfo info);

}  // namespace hmm
