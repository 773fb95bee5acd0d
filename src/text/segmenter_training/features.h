// Numbers the traits that a corpus shows, and lays its pieces out for the perceptron.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "text/segmenter_training/traits.h"
#include "train/perceptron.h"

namespace hmm {

// A symbol's traits score the positions before, at and after it; a pair's or a word's score those
// that it covers. So every trait has three rows: for its span's first, inner and last positions.
using SpanWeights = std::array<float, 3 * kBmesCount>;

class SegmenterFeatures {
 public:
  SegmenterFeatures(std::span<const LabelledPiece> pieces, const TrainingLexicon& lexicon,
                    const TraitFinder& finder, const Progress& progress);

  // Valid until the next call.
  const TrainingSequence& sequence(size_t piece);

  // Each pair of neighbours in the pieces, edges included, in no order.
  [[nodiscard]] std::vector<std::array<Symbol, 2>> pairs() const;

  // Gives a trait the weights to start from; all others start at zero.
  void set_initial(Trait trait, const SpanWeights& weights);
  std::vector<float> take_initial_rows();

  // Of the rows that all corpora share. A trait that no piece shows adds nothing.
  [[nodiscard]] SpanWeights sum(const Traits& traits, std::span<const float> rows) const;

 private:
  struct Span {
    int32_t start = 0;  // may reach past the piece
    int32_t end = 0;
    uint32_t traits = 0;  // index into trait_lists_
  };
  using ListIndex = std::unordered_map<uint64_t, uint32_t>;

  uint32_t number(Trait trait);
  template <class Find>
  uint32_t trait_list(ListIndex& index, uint64_t key, const Find& find);
  std::vector<Span> find_spans(const LabelledPiece& piece, const TrainingLexicon& lexicon,
                               const TraitFinder& finder);
  template <class Use>
  void for_each_position(size_t piece, const Use& use) const;

  std::span<const LabelledPiece> pieces_;
  // An auxiliary corpus scores with a second set of rows added to the first. What is peculiar to
  // its convention settles there, and is thrown away (Daumé 2007).
  uint32_t rows_per_trait_;
  std::unordered_map<Trait, uint32_t> numbers_;
  ListIndex symbol_lists_, pair_lists_, word_lists_;
  std::vector<std::vector<uint32_t>> trait_lists_;
  std::vector<std::vector<Span>> spans_;
  std::vector<float> initial_rows_;
  TrainingSequence sequence_;
};

}  // namespace hmm
