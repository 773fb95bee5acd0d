// Double-array tries over 16-bit symbol ids. Many tries may share one array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/aligned.h"

namespace hmm {

// Marks a free slot, so no symbol has this id.
inline constexpr uint16_t kNoSymbol = 0xFFFF;

// Where a prefix leads: whether it is a word, and where its children lie.
struct TrieLink {
  static constexpr unsigned kWordShift = 8;
  static constexpr unsigned kBaseShift = 9;

  // 0 or 1. The low byte has a bit for each child's id modulo 8, which spares most look-ups.
  [[nodiscard]] uint32_t may_lead_to(uint32_t id) const { return (bits >> (id % 8)) & 1; }
  [[nodiscard]] uint32_t is_word() const { return (bits >> kWordShift) & 1; }
  [[nodiscard]] uint32_t base() const { return bits >> kBaseShift; }

  uint32_t bits;
};

// The child of `link` for symbol s is nodes[link.base() + s], if that node's id is s.
struct TrieNode {
  uint16_t id = kNoSymbol;
  uint16_t value = 0;  // of the word that ends here; else 0
  TrieLink link{};
};

struct TrieWord {
  std::u16string ids;
  uint16_t value = 0;
};

struct Tries {
  AlignedVector<TrieNode> nodes;
  std::vector<TrieLink> roots;
};

// Builds a trie for each group of sorted, distinct words that share their first `depth` symbols,
// from the rest of their symbols.
Tries build_tries(std::span<const std::span<const TrieWord>> groups, size_t depth, size_t id_count);

// The node for `id` after `link`, or null.
inline const TrieNode* find_child(const TrieNode* nodes, TrieLink link, uint16_t id) {
  const TrieNode* node = nodes + link.base() + id;
  return node->id == id ? node : nullptr;
}

// Lists the words under each of some prefixes again.
class TrieReader {
 public:
  explicit TrieReader(std::span<const TrieNode> nodes);

  // Appends the words that are longer than `prefix`, up to `max_length`. A node is read only once.
  void collect(TrieLink link, const std::u16string& prefix, size_t max_length,
               std::vector<TrieWord>& words);

 private:
  std::vector<std::vector<TrieNode>> children_;  // by base
};

}  // namespace hmm
