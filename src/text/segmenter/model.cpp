#include "text/segmenter/model.h"

#include <algorithm>
#include <bit>

#include "text/segmenter/scanner.h"
#include "text/segmenter/symbols.h"

namespace hmm {

bool SegmenterModel::has_word(std::string_view utf8) const {
  if (utf8.size() > kMaxLexiconWordLength * kMaxUnitsPerChar) return false;
  StepScratch room;
  const Steps steps = room.reserve(kMaxLexiconWordLength);
  const size_t count = scan_steps({&chars, kMaxLexiconWordLength}, utf8, steps).steps;
  if (count == 0 || steps.offsets[count] != utf8.size()) return false;
  if (count == 1) return steps.id(0) >= kFirstCharId;
  return has_word(steps.infos, count);
}

bool SegmenterModel::has_word(const CharInfo* steps, size_t count) const {
  TrieLink link = pair(steps[0].id(), steps[1].id()).link;
  for (size_t i = 2; i < count; ++i) {
    const TrieNode* node = find_child(nodes.data(), link, steps[i].id());
    if (node == nullptr) return false;
    link = node->link;
  }
  return link.is_word() != 0;
}

void SegmenterModel::validate() const {
  const auto require = [](bool holds, std::string_view part) {
    if (!holds) fail(HMM_ERROR_FORMAT, "the segmenter's ", part, " is damaged");
  };
  const size_t id_count = symbols.size();
  const auto good_symbol = [](uint32_t symbol) { return (symbol & ~kAloneFlag) < kSymbolLimit; };
  require(id_count >= kFirstCharId && id_count <= kNoSymbol && symbol_scores.size() == id_count &&
              pair_bases.size() >= id_count && std::has_single_bit(pair_bases.size()) &&
              std::ranges::all_of(symbols, good_symbol),
          "alphabet");
  chars.validate(id_count);

  const auto fits = [&](uint64_t base, size_t slots) { return base + id_count <= slots; };
  const auto good_base = [&](uint32_t base) { return fits(base, pairs.size()); };
  const auto good_pair = [&](const PairSlot& slot) { return fits(slot.link.base(), nodes.size()); };
  const auto is_word = [](const PairSlot& slot) { return slot.link.is_word() != 0; };
  const auto good_class = [&](size_t index) { return index + 1 < word_scores.size(); };
  require(std::ranges::all_of(pair_bases, good_base) && std::ranges::all_of(pairs, good_pair) &&
              std::cmp_equal(std::ranges::count_if(pairs, is_word), pair_classes.size()) &&
              std::ranges::all_of(pair_classes, good_class),
          "table of pairs");

  // No word holds an edge, so no walk passes the end of the text.
  const auto good_node = [&](const TrieNode& node) {
    return node.id != kEdgeId && (node.id < id_count || node.id == kNoSymbol) &&
           node.value < word_scores.size() && (node.value != 0) == (node.link.is_word() != 0) &&
           fits(node.link.base(), nodes.size());
  };
  require(std::ranges::all_of(nodes, good_node), "lexicon");

  // A look-up that misses reads slot 0.
  require(pairs[0].link.bits == 0 && nodes[0].link.bits == 0, "lexicon");
  for (size_t id = 0; id < id_count; ++id) {
    const auto other = static_cast<uint16_t>(id);
    require(pair(kEdgeId, other).link.bits == 0 && pair(other, kEdgeId).link.bits == 0, "lexicon");
  }
}

}  // namespace hmm
