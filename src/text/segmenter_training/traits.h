// What the segmenter learns weights for. A trait is one fact about a symbol, a pair or a lexicon
// word, such as "three symbols long, and tagged as a name". All the traits of one symbol, pair or
// word are summed when training ends, so they cost nothing at run time.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "text/segmenter_training/training_lexicon.h"

namespace hmm {

// A hash of the fact.
using Trait = uint64_t;
using Traits = std::vector<Trait>;

// The traits that hold the weights of a model to continue from.
Trait symbol_identity(Symbol symbol);
Trait pair_identity(Symbol first, Symbol second);
Trait base_word_class(size_t word_class);

class TraitFinder {
 public:
  // With `continuing`, each word gets weights of its own beside its class's.
  TraitFinder(const TrainingLexicon& lexicon, const SymbolReader& reader, bool continuing);

  [[nodiscard]] Traits of_symbol(Symbol symbol) const;
  [[nodiscard]] Traits of_pair(Symbol first, Symbol second) const;
  [[nodiscard]] Traits of_word(size_t word, uint8_t held_out_part) const;

  // The symbols of the lexicon, each with its share of the word lists' text.
  [[nodiscard]] std::map<Symbol, double> symbol_shares() const;

  // Pairs of these have traits even if no corpus holds them: numerals, date units and classes.
  static std::u32string patterned_symbols();

 private:
  // How the word lists use a character.
  struct Profile {
    std::array<std::array<double, kBmesCount>, kMaxWordLists> frequency{};
    std::array<double, kBmesCount> words{};
    std::array<std::map<uint32_t, uint32_t>, 2> tags;  // of the words that it starts, and ends
  };

  void add_to_profiles(std::u32string_view symbols, const Listings& listings);
  [[nodiscard]] int64_t kind_of(Symbol symbol) const;
  void add_listing_traits(size_t word, Traits& traits) const;
  void add_structure_traits(size_t word, Traits& traits) const;

  const TrainingLexicon& lexicon_;
  const SymbolReader& reader_;
  bool continuing_;
  std::map<Symbol, Profile> profiles_;
};

}  // namespace hmm
