#include "text/segmenter_training/word_structure.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace hmm {

// best(end) = max over the entries that end there of best(start) + log P(entry)
WordStructure find_structure(const TrainingLexicon& lexicon, size_t word, size_t list) {
  constexpr double kUnlistedCharacter = -20;
  const std::u32string_view symbols = lexicon.words()[word];
  std::array<double, kMaxLexiconWordLength + 1> best{};
  std::fill(best.begin() + 1, best.end(), -std::numeric_limits<double>::infinity());
  std::array<WordStructure::Part, kMaxLexiconWordLength + 1> last_part{};

  const auto offer = [&](size_t start, size_t length, const Listings& listings) {
    const double frequency = listings.frequencies[list];
    if (length == symbols.size() || (frequency == 0 && length > 1)) return;
    const double score =
        best[start] +
        (frequency > 0 ? std::log(frequency / lexicon.total_frequency(list)) : kUnlistedCharacter);
    if (score <= best[start + length]) return;
    best[start + length] = score;
    last_part[start + length] = {length, listings.tag};
  };
  size_t reached = 0;
  const auto offer_characters_before = [&](size_t end) {
    for (; reached < end; ++reached) offer(reached, 1, lexicon.character(symbols[reached]));
  };
  lexicon.for_each_match(symbols, [&](size_t start, size_t length, size_t part) {
    offer_characters_before(start);
    offer(start, length, lexicon.listings(part));
  });
  offer_characters_before(symbols.size());

  WordStructure structure{.log_probability = best[symbols.size()]};
  for (size_t end = symbols.size(); end > 0; end -= last_part[end].length) {
    structure.parts.push_back(last_part[end]);
  }
  std::ranges::reverse(structure.parts);
  return structure;
}

}  // namespace hmm
