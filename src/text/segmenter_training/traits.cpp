#include "text/segmenter_training/traits.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>

#include "base/hash.h"
#include "text/segmenter_training/word_structure.h"

namespace hmm {
namespace {

enum Fact : uint8_t {
  kSymbol,
  kSymbolKind,
  kSymbolTag,
  kSymbolFrequency,
  kSymbolFreedom,
  kSymbolPlaces,
  kSymbolWordTag,
  kPair,
  kPairKinds,
  kPairRepeats,
  kWord,
  kWordFirstSymbol,
  kWordLastSymbol,
  kWordBaseClass,
  kWordLength,
  kWordUsage,
  kWordCount,
  kWordFrequency,
  kWordTag,
  kWordLists,
  kWordTagAndLists,
  kWordCohesion,
  kWordShape,
  kWordFirstPart,
  kWordLastPart,
  kWordPartTags,
  kWordPrefix,
  kWordSuffix,
};

template <class... Values>
Trait trait(Fact fact, Values... values) {
  const std::array<int64_t, sizeof...(values) + 1> key{fact, static_cast<int64_t>(values)...};
  return hash_bytes({reinterpret_cast<const char*>(key.data()), sizeof key});
}

constexpr std::array<std::u32string_view, 3> kPatternedKinds{U"〇○零一二三四五六七八九",
                                                             U"十百千万亿两", U"年月日时分"};
constexpr int64_t kHanKind = -1;
constexpr int64_t kSignKind = -2;

// 0 for none; then a step for each `octaves` doublings.
int64_t level(double count, double octaves) {
  return count <= 0 ? 0 : 1 + static_cast<int64_t>(std::log2(count + 0.5) / octaves);
}

// How many times `whole` is halved to reach `part`, up to 7; -1 for none.
int64_t rarity(double part, double whole) {
  return part <= 0 ? -1 : std::min<int64_t>(7, static_cast<int64_t>(std::log2(whole / part)));
}

int64_t fifths(double part, double whole) {
  return whole <= 0 ? -1 : std::min<int64_t>(4, static_cast<int64_t>(5 * part / whole));
}

// Unseen; never a word, on little or more evidence; seldom; often; always, on little or more.
int64_t usage_level(Usage usage) {
  if (usage.as_text == 0) return 0;
  if (usage.as_word == 0) return usage.as_text <= 2 ? 1 : 2;
  const double share = static_cast<double>(usage.as_word) / usage.as_text;
  if (share < 0.8) return share < 0.3 ? 3 : 4;
  return usage.as_word <= 2 ? 5 : 6;
}

// The frequency in every list, coarsely, as the digits of one number.
int64_t joint_level(const Listings& listings, double octaves) {
  int64_t joint = 0;
  for (const float frequency : listings.frequencies) joint = joint * 64 + level(frequency, octaves);
  return joint;
}

double sum(const std::array<double, kBmesCount>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

Trait symbol_identity(Symbol symbol) { return trait(kSymbol, symbol); }
Trait pair_identity(Symbol first, Symbol second) { return trait(kPair, first, second); }
Trait base_word_class(size_t word_class) { return trait(kWordBaseClass, word_class); }

TraitFinder::TraitFinder(const TrainingLexicon& lexicon, const SymbolReader& reader,
                         bool continuing)
    : lexicon_(lexicon), reader_(reader), continuing_(continuing) {
  for (const auto& [symbol, listings] : lexicon.characters()) {
    add_to_profiles({&symbol, 1}, listings);
  }
  for (size_t word = 0; word < lexicon.words().size(); ++word) {
    const Listings& listings = lexicon.listings(word);
    if (listings.any()) add_to_profiles(lexicon.words()[word], listings);
  }
}

void TraitFinder::add_to_profiles(std::u32string_view symbols, const Listings& listings) {
  for (size_t i = 0; i < symbols.size(); ++i) {
    Profile& profile = profiles_[symbols[i]];
    const Bmes place = place_in_word(i == 0, i + 1 == symbols.size());
    for (size_t list = 0; list < kMaxWordLists; ++list) {
      profile.frequency[list][place] += listings.frequencies[list];
    }
    if (place != kSingle) ++profile.words[place];
    if (listings.tag != 0 && place == kBegin) ++profile.tags[0][listings.tag];
    if (listings.tag != 0 && place == kEnd) ++profile.tags[1][listings.tag];
  }
}

std::map<Symbol, double> TraitFinder::symbol_shares() const {
  std::map<Symbol, double> shares;
  for (const auto& [symbol, profile] : profiles_) {
    for (size_t list = 0; list < lexicon_.list_count(); ++list) {
      shares[symbol] +=
          sum(profile.frequency[list]) / std::max(lexicon_.total_frequency(list), 1.0);
    }
  }
  return shares;
}

std::u32string TraitFinder::patterned_symbols() {
  std::u32string symbols{kEdgeSymbol, kLettersSymbol, kNumberSymbol, kYearSymbol};
  for (const std::u32string_view kind : kPatternedKinds) symbols += kind;
  return symbols;
}

// Not negative for the patterned symbols.
int64_t TraitFinder::kind_of(Symbol symbol) const {
  if (symbol == kOtherHanSymbol) return kHanKind;
  if (symbol == kOtherSignSymbol) return kSignKind;
  if (is_class(symbol)) return symbol;
  for (size_t kind = 0; kind < kPatternedKinds.size(); ++kind) {
    if (kPatternedKinds[kind].find(symbol) != std::u32string_view::npos) {
      return static_cast<int64_t>(kind);
    }
  }
  return reader_.is_han(symbol) ? kHanKind : kSignKind;
}

Traits TraitFinder::of_symbol(Symbol symbol) const {
  Traits traits{symbol_identity(symbol), trait(kSymbolKind, kind_of(symbol))};
  const auto found = profiles_.find(symbol);
  if (found == profiles_.end()) return traits;
  const Profile& profile = found->second;

  traits.push_back(trait(kSymbolTag, lexicon_.character(symbol).tag));
  for (size_t list = 0; list < lexicon_.list_count(); ++list) {
    const double alone = profile.frequency[list][kSingle];
    const double all = sum(profile.frequency[list]);
    traits.push_back(trait(kSymbolFrequency, list, level(alone, 1.5)));
    traits.push_back(trait(kSymbolFreedom, list, rarity(alone, all), level(all, 4)));
  }
  const double words = sum(profile.words);
  traits.push_back(trait(kSymbolPlaces, fifths(profile.words[kBegin], words),
                         fifths(profile.words[kEnd], words), words > 10));
  for (size_t side = 0; side < profile.tags.size(); ++side) {
    const auto& tags = profile.tags[side];
    const auto commonest = std::ranges::max_element(tags, {}, [](auto tag) { return tag.second; });
    if (commonest == tags.end()) continue;
    traits.push_back(trait(kSymbolWordTag, side, commonest->first, level(commonest->second, 3)));
  }
  return traits;
}

Traits TraitFinder::of_pair(Symbol first, Symbol second) const {
  Traits traits{pair_identity(first, second)};
  const int64_t first_kind = kind_of(first);
  const int64_t second_kind = kind_of(second);
  if (first_kind >= 0 && second_kind >= 0) {
    traits.push_back(trait(kPairKinds, first_kind, second_kind));
  }
  if (first == second) traits.push_back(trait(kPairRepeats, first_kind));
  return traits;
}

Traits TraitFinder::of_word(size_t word, uint8_t held_out_part) const {
  const std::u32string& symbols = lexicon_.words()[word];
  const size_t length = std::min<size_t>(symbols.size(), 5);
  const int32_t base_class = lexicon_.base_class(word);
  const bool is_new = base_class == TrainingLexicon::kNotInBase;
  Traits traits{is_new ? trait(kWordLength, length)
                       : base_word_class(static_cast<size_t>(base_class))};
  // A model does not keep its word lists, so these stand in for the traits that need them.
  if (continuing_) {
    traits.push_back(trait(kWord, word));
    traits.push_back(trait(kWordFirstSymbol, length > 2, symbols.front()));
    traits.push_back(trait(kWordLastSymbol, length > 2, symbols.back()));
  }
  for (const bool auxiliary : {false, true}) {
    const Usage usage = lexicon_.usage(word, auxiliary, held_out_part);
    // Nearly all of a base's words are unseen. A trait for that would move them all at once.
    if (!is_new && usage.as_text == 0) continue;
    traits.push_back(trait(kWordUsage, auxiliary, std::min<size_t>(length, 4), usage_level(usage)));
    if (!auxiliary && lexicon_.list_count() == 0) {
      traits.push_back(trait(kWordCount, std::min<size_t>(length, 4), level(usage.as_word, 1.5)));
    }
  }
  if (lexicon_.list_count() > 0) {
    add_listing_traits(word, traits);
    add_structure_traits(word, traits);
  }
  return traits;
}

void TraitFinder::add_listing_traits(size_t word, Traits& traits) const {
  const size_t length = std::min<size_t>(lexicon_.words()[word].size(), 5);
  const Listings& listings = lexicon_.listings(word);
  traits.push_back(trait(kWordTag, length, listings.tag));
  traits.push_back(trait(kWordLists, length, joint_level(listings, 3.5)));
  traits.push_back(trait(kWordTagAndLists, length, listings.tag, joint_level(listings, 100)));
  for (size_t list = 0; list < lexicon_.list_count(); ++list) {
    const double frequency = listings.frequencies[list];
    traits.push_back(trait(kWordFrequency, list, length, level(frequency, 1.5)));
    if (frequency == 0) continue;
    // How much likelier the word is than its parts side by side, in nats.
    const double cohesion = std::log(frequency / lexicon_.total_frequency(list)) -
                            find_structure(lexicon_, word, list).log_probability;
    traits.push_back(
        trait(kWordCohesion, list, length, std::floor(std::clamp(cohesion, -4.0, 14.0) / 1.5)));
  }
}

void TraitFinder::add_structure_traits(size_t word, Traits& traits) const {
  const std::u32string& symbols = lexicon_.words()[word];
  const size_t length = std::min<size_t>(symbols.size(), 5);
  const std::vector<WordStructure::Part> parts = find_structure(lexicon_, word, 0).parts;
  const WordStructure::Part first = parts.front();
  const WordStructure::Part last = parts.back();

  size_t shape = 0;
  if (parts.size() <= 3) {
    for (const auto& part : parts) shape = shape * 4 + std::min<size_t>(part.length, 3);
  }
  traits.push_back(trait(kWordShape, shape, joint_level(lexicon_.listings(word), 100)));
  traits.push_back(trait(kWordFirstPart, length, first.length, first.tag));
  traits.push_back(trait(kWordLastPart, length, last.length, last.tag));
  traits.push_back(trait(kWordPartTags, std::min<size_t>(length, 4), first.tag, last.tag));
  if (first.length == 1) traits.push_back(trait(kWordPrefix, length > 2, symbols.front()));
  if (last.length == 1) traits.push_back(trait(kWordSuffix, length > 2, symbols.back()));
}

}  // namespace hmm
