// A common word says more about the next tag than its own tag does: compare "the" with "all". Its
// row is log P(next | word, tag) / P(next | tag), pooled over its tags; likewise for the tag
// before.
#include <algorithm>
#include <cmath>

#include "text/tagger_training/counts.h"
#include "text/tagger_training/tag_shares.h"

namespace hmm {
namespace {

using namespace shares;

constexpr uint32_t kLeastCount = 5;
// Each pair of neighbours is judged from both sides, so neither side counts in full.
constexpr float kWeight = 0.7F;
// Too little to bring a tag that the dictionary forbids within the decoder's beam.
constexpr float kLargestEffect = 1.5F;

// For the word before, and for the word after.
using BothSides = std::array<Shares, 2>;

// Calls visit(word, its tag, side, the tag on that side).
template <class Visit>
void for_each_neighbour(const TaggerData& data, const Visit& visit) {
  for (const NumberedSentence& sentence : data.tagged) {
    for (size_t t = 1; t < sentence.words.size(); ++t) {
      visit(sentence.words[t], sentence.tags[t], 0, sentence.tags[t - 1]);
      visit(sentence.words[t - 1], sentence.tags[t - 1], 1, sentence.tags[t]);
    }
  }
}

TagRow compare(const Shares& seen, const Shares& expected) {
  Shares row(seen.size());
  for (size_t tag = 0; tag < row.size(); ++tag) {
    const float ratio = (seen[tag] + 1) / (expected[tag] + 1);
    row[tag] = std::clamp(kWeight * std::log(ratio), -kLargestEffect, kLargestEffect);
  }
  return quantise(row, 0, kUnitsPerNat, tag_stride(row.size()));
}

}  // namespace

KeyedRows estimate_neighbours(const TaggerData& data) {
  const size_t tags = data.tags.size();
  const BothSides zeros = {Shares(tags), Shares(tags)};
  std::vector<BothSides> by_tag(tags, zeros);
  for_each_neighbour(data, [&](uint32_t /*word*/, uint32_t tag, size_t side, uint32_t other) {
    ++by_tag[tag][side][other];
  });
  for (BothSides& sides : by_tag) sides = {smooth_evenly(sides[0]), smooth_evenly(sides[1])};

  struct Neighbours {
    BothSides seen;
    BothSides expected;
  };
  std::map<uint32_t, Neighbours> by_word;
  for (const uint32_t type : common_words(data, kLeastCount)) by_word[type] = {zeros, zeros};
  for_each_neighbour(data, [&](uint32_t word, uint32_t tag, size_t side, uint32_t other) {
    const auto found = by_word.find(word);
    if (found == by_word.end()) return;
    ++found->second.seen[side][other];
    add_to(found->second.expected[side], by_tag[tag][side]);
  });

  std::map<uint64_t, TagRow> blocks;
  for (const auto& [type, word] : by_word) {
    TagRow& block = blocks[data.types[type].spelling.form.key()];
    for (size_t side = 0; side < 2; ++side) {
      std::ranges::copy(compare(word.seen[side], word.expected[side]), std::back_inserter(block));
    }
  }
  return {blocks, 2 * tag_stride(tags)};
}

}  // namespace hmm
