// All the words that a segmenter in training knows, and what is known of each.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "lexicon/word_trie.h"
#include "text/segmenter_training/labelled_pieces.h"

namespace hmm {

// Lists are weighed apart up to this many; later ones are merged with the last.
inline constexpr size_t kMaxWordLists = 4;

// Holds out no part of the corpus.
inline constexpr uint8_t kWholeCorpus = kCorpusParts;

struct Listings {
  std::array<float, kMaxWordLists> frequencies{};  // 0: not in that list
  uint32_t tag = 0;                                // a hash of the first one given; 0: none

  [[nodiscard]] bool any() const { return frequencies != decltype(frequencies){}; }
};

// How often a corpus holds a word's symbols, and how often they are exactly one word there.
struct Usage {
  uint32_t as_text = 0;
  uint32_t as_word = 0;
};

class TrainingLexicon {
 public:
  static constexpr int32_t kNotInBase = -1;

  // The words of the lists, of the pieces and of the model to continue from, which may be empty.
  TrainingLexicon(std::span<const TextFile> lists, std::span<const LabelledPiece> pieces,
                  const SegmenterWeights& base, const SymbolReader& reader,
                  const Progress& progress);

  // Sorted; each has two symbols or more.
  [[nodiscard]] const std::vector<std::u32string>& words() const { return words_; }
  [[nodiscard]] const Listings& listings(size_t word) const { return entries_[word].listings; }
  [[nodiscard]] int32_t base_class(size_t word) const { return entries_[word].base_class; }

  // The entries of one symbol.
  [[nodiscard]] const std::unordered_map<Symbol, Listings>& characters() const {
    return characters_;
  }
  [[nodiscard]] Listings character(Symbol symbol) const;

  [[nodiscard]] size_t list_count() const { return list_count_; }
  [[nodiscard]] double total_frequency(size_t list) const { return totals_[list]; }

  // A sentence is shown only what the other parts of the corpus know. Otherwise every one of its
  // words would be known, and the model would never learn to find a new one.
  [[nodiscard]] Usage usage(size_t word, bool auxiliary, uint8_t held_out_part) const;
  [[nodiscard]] bool is_known(size_t word, uint8_t held_out_part) const;

  // Calls use(start, length, word) for each occurrence of a word, by start.
  template <class Use>
  void for_each_match(std::u32string_view symbols, const Use& use) const {
    for (size_t start = 0; start < symbols.size(); ++start) {
      trie_->for_each_match(symbols.substr(start),
                            [&](size_t length, size_t word) { use(start, length, word); });
    }
  }

 private:
  struct Entry {
    Listings listings;
    int32_t base_class = kNotInBase;
    uint32_t usage = 0;  // index into usages_, whose first is all zeros
  };
  using Entries = std::unordered_map<std::u32string, Entry>;
  using UsageByPart = std::array<std::array<Usage, kCorpusParts + 1>, 2>;

  void add_list(const TextFile& file, size_t list, const SymbolReader& reader, Entries& entries);
  void count_usage(const LabelledPiece& piece);

  size_t list_count_;
  std::array<double, kMaxWordLists> totals_{};
  std::vector<std::u32string> words_;
  std::vector<Entry> entries_;
  std::unordered_map<Symbol, Listings> characters_;
  std::vector<UsageByPart> usages_{1};
  std::optional<WordTrie> trie_;
};

}  // namespace hmm
