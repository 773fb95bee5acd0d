#include <doctest/doctest.h>

#include <set>

#include "base/random.h"
#include "lexicon/row_packing.h"
#include "lexicon/word_trie.h"

namespace hmm {
namespace {

// Low values are far commoner, as with characters.
uint16_t skewed(Random& random, double limit) {
  return static_cast<uint16_t>(limit * random.uniform() * random.uniform());
}

TEST_CASE("packed rows share no slot and no base, and leave few slots free") {
  Random random(1);
  std::vector<std::vector<uint16_t>> rows(5000);
  for (auto& row : rows) {
    std::set<uint16_t> columns;
    for (size_t left = skewed(random, 12); left > 0; --left) columns.insert(skewed(random, 300));
    row.assign(columns.begin(), columns.end());
  }
  const RowPacking packing = pack_rows(rows, 300);
  std::set<size_t> bases{0};
  std::set<size_t> slots{0};
  for (size_t i = 0; i < rows.size(); ++i) {
    REQUIRE(bases.insert(packing.bases[i]).second == !rows[i].empty());
    REQUIRE(packing.bases[i] + 300 <= packing.slots);
    for (const uint16_t column : rows[i]) REQUIRE(slots.insert(packing.bases[i] + column).second);
  }
  CHECK(packing.slots < slots.size() + slots.size() / 10);
}

TEST_CASE("a trie finds exactly the words that begin a text") {
  Random random(2);
  const auto random_word = [&](size_t length) {
    std::u32string word(length, 0);
    for (char32_t& c : word) c = U'一' + skewed(random, 12);
    return word;
  };
  std::set<std::u32string> distinct;
  for (size_t i = 0; i < 500; ++i) distinct.insert(random_word(1 + i % 5));
  const std::vector<std::u32string> words(distinct.begin(), distinct.end());
  const WordTrie trie(words);
  for (size_t round = 0; round < 300; ++round) {
    const std::u32string text = random_word(round % 6) + U"𠀾一";
    std::vector<std::pair<size_t, size_t>> found;
    std::vector<std::pair<size_t, size_t>> wanted;
    trie.for_each_match(text,
                        [&](size_t length, size_t index) { found.emplace_back(length, index); });
    for (size_t i = 0; i < words.size(); ++i) {
      if (text.starts_with(words[i])) wanted.emplace_back(words[i].size(), i);
    }
    REQUIRE(found == wanted);
  }
}

}  // namespace
}  // namespace hmm
