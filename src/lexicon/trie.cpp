#include "lexicon/trie.h"

#include <algorithm>
#include <utility>

#include "lexicon/row_packing.h"

namespace hmm {
namespace {

// The words that share a prefix. The prefix itself, if it is a word, comes first.
struct Branch {
  std::span<const TrieWord> words;
  size_t depth = 0;
  size_t first_child = 0;

  [[nodiscard]] bool is_word() const { return !words.empty() && words[0].ids.size() == depth; }
};

}  // namespace

Tries build_tries(std::span<const std::span<const TrieWord>> groups, size_t depth,
                  size_t id_count) {
  std::vector<Branch> branches;
  for (const auto& group : groups) branches.push_back({group, depth});
  std::vector<std::vector<uint16_t>> rows;
  for (size_t i = 0; i < branches.size(); ++i) {
    branches[i].first_child = branches.size();
    const size_t at = branches[i].depth;
    std::vector<uint16_t>& row = rows.emplace_back();
    for (auto rest = branches[i].words.subspan(branches[i].is_word() ? 1 : 0); !rest.empty();) {
      const char16_t id = rest[0].ids[at];
      const auto end = std::ranges::find_if(rest, [&](auto& word) { return word.ids[at] != id; });
      row.push_back(id);
      branches.push_back({{rest.begin(), end}, at + 1});
      rest = {end, rest.end()};
    }
  }

  const RowPacking packing = pack_rows(rows, id_count);
  check_limit(packing.slots, UINT32_MAX >> TrieLink::kBaseShift, "nodes in the lexicon");
  const auto link_to = [&](size_t branch) {
    TrieLink link{packing.bases[branch] << TrieLink::kBaseShift};
    if (branches[branch].is_word()) link.bits |= 1U << TrieLink::kWordShift;
    for (const uint16_t id : rows[branch]) link.bits |= 1U << (id % 8);
    return link;
  };
  Tries tries{AlignedVector<TrieNode>(packing.slots), {}};
  for (size_t i = 0; i < branches.size(); ++i) {
    if (i < groups.size()) tries.roots.push_back(link_to(i));
    size_t child = branches[i].first_child;
    for (const uint16_t id : rows[i]) {
      const uint16_t value = branches[child].is_word() ? branches[child].words[0].value : 0;
      tries.nodes[packing.bases[i] + id] = {id, value, link_to(child++)};
    }
  }
  return tries;
}

TrieReader::TrieReader(std::span<const TrieNode> nodes) : children_(nodes.size()) {
  for (size_t slot = 0; slot < nodes.size(); ++slot) {
    const TrieNode& node = nodes[slot];
    if (node.id != kNoSymbol && node.id <= slot) children_[slot - node.id].push_back(node);
  }
}

void TrieReader::collect(TrieLink link, const std::u16string& prefix, size_t max_length,
                         std::vector<TrieWord>& words) {
  std::vector<std::pair<TrieLink, std::u16string>> pending{{link, prefix}};
  while (!pending.empty()) {
    const auto [parent, ids] = std::move(pending.back());
    pending.pop_back();
    if (ids.size() >= max_length) continue;
    for (const TrieNode& node : std::exchange(children_[parent.base()], {})) {
      pending.emplace_back(node.link, ids + static_cast<char16_t>(node.id));
      if (node.link.is_word() != 0) words.push_back({pending.back().second, node.value});
    }
  }
}

}  // namespace hmm
