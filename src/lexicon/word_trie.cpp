#include "lexicon/word_trie.h"

#include <array>

namespace hmm {

WordTrie::WordTrie(std::span<const std::u32string> words) {
  for (const std::u32string& word : words) {
    for (const char32_t c : word) {
      if (c >= ids_.size()) ids_.resize(size_t{c} + 1);
      ids_[c] = 1;
    }
  }
  // Ids rise with the code points, so the words stay sorted.
  size_t id_count = 1;
  for (uint16_t& id : ids_) {
    if (id != 0) id = static_cast<uint16_t>(id_count++);
  }
  check_limit(id_count, kNoSymbol, "distinct characters");

  std::vector<TrieWord> keys(words.size());
  for (size_t i = 0; i < words.size(); ++i) {
    for (const char32_t c : words[i]) keys[i].ids += static_cast<char16_t>(ids_[c]);
  }
  tries_ = build_tries(std::array{std::span<const TrieWord>(keys)}, 0, id_count);

  word_at_.resize(tries_.nodes.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    size_t slot = 0;
    TrieLink link = tries_.roots[0];
    for (const char16_t id : keys[i].ids) {
      slot = link.base() + id;
      link = tries_.nodes[slot].link;
    }
    word_at_[slot] = static_cast<uint32_t>(i);
  }
}

}  // namespace hmm
