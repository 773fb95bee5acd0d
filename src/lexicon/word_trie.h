// Finds the words of a list that start at a place in a text of code points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lexicon/trie.h"

namespace hmm {

class WordTrie {
 public:
  // The words are sorted, distinct and not empty.
  explicit WordTrie(std::span<const std::u32string> words);

  // Calls visit(length, index in the list) for each word that begins `text`, shortest first.
  template <class Visit>
  void for_each_match(std::u32string_view text, const Visit& visit) const {
    TrieLink link = tries_.roots[0];
    for (size_t length = 1; length <= text.size(); ++length) {
      const TrieNode* node = find_child(tries_.nodes.data(), link, id_of(text[length - 1]));
      if (node == nullptr) return;
      link = node->link;
      if (link.is_word() != 0) visit(length, size_t{word_at_[slot_of(node)]});
    }
  }

 private:
  [[nodiscard]] uint16_t id_of(char32_t c) const { return c < ids_.size() ? ids_[c] : 0; }
  [[nodiscard]] size_t slot_of(const TrieNode* node) const {
    return static_cast<size_t>(node - tries_.nodes.data());
  }

  std::vector<uint16_t> ids_;  // by code point; 0 if no word holds it
  Tries tries_;
  std::vector<uint32_t> word_at_;  // by slot
};

}  // namespace hmm
