#include "text/segmenter_training/features.h"

#include <algorithm>
#include <numeric>

namespace hmm {
namespace {

constexpr uint32_t kSpanRows = 3;

uint64_t key_of(uint64_t high, uint64_t low) { return high << 32U | low; }

}  // namespace

uint32_t SegmenterFeatures::number(Trait trait) {
  return numbers_.try_emplace(trait, static_cast<uint32_t>(numbers_.size())).first->second;
}

template <class Find>
uint32_t SegmenterFeatures::trait_list(ListIndex& index, uint64_t key, const Find& find) {
  const auto [entry, is_new] = index.try_emplace(key, static_cast<uint32_t>(trait_lists_.size()));
  if (is_new) {
    std::vector<uint32_t>& list = trait_lists_.emplace_back();
    for (const Trait trait : find()) list.push_back(number(trait));
  }
  return entry->second;
}

std::vector<SegmenterFeatures::Span> SegmenterFeatures::find_spans(const LabelledPiece& piece,
                                                                   const TrainingLexicon& lexicon,
                                                                   const TraitFinder& finder) {
  std::vector<Span> spans;
  const auto add = [&](size_t start, size_t length, int32_t shift, uint32_t list) {
    const int32_t first = static_cast<int32_t>(start) + shift;
    spans.push_back({first, first + static_cast<int32_t>(length), list});
  };
  const std::u32string padded = kEdgeSymbol + piece.symbols + kEdgeSymbol;
  for (size_t i = 0; i < padded.size(); ++i) {
    add(i, 3, -2,
        trait_list(symbol_lists_, padded[i], [&] { return finder.of_symbol(padded[i]); }));
    if (i + 1 == padded.size()) break;
    add(i, 2, -1, trait_list(pair_lists_, key_of(padded[i], padded[i + 1]), [&] {
          return finder.of_pair(padded[i], padded[i + 1]);
        }));
  }
  lexicon.for_each_match(piece.symbols, [&](size_t start, size_t length, size_t word) {
    if (!lexicon.is_known(word, piece.part)) return;
    add(start, length, 0, trait_list(word_lists_, key_of(word, piece.part), [&] {
          return finder.of_word(word, piece.part);
        }));
  });
  spans.shrink_to_fit();
  return spans;
}

SegmenterFeatures::SegmenterFeatures(std::span<const LabelledPiece> pieces,
                                     const TrainingLexicon& lexicon, const TraitFinder& finder,
                                     const Progress& progress)
    : pieces_(pieces),
      rows_per_trait_(std::ranges::any_of(pieces, &LabelledPiece::auxiliary) ? 2 * kSpanRows
                                                                             : kSpanRows) {
  constexpr size_t kPiecesPerReport = 4096;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (i % kPiecesPerReport == 0) {
      progress.report(static_cast<double>(i) / static_cast<double>(pieces.size()), 1);
    }
    spans_.push_back(find_spans(pieces[i], lexicon, finder));
  }
}

// Calls use(position, row within a trait, traits) for each position of each span.
template <class Use>
void SegmenterFeatures::for_each_position(size_t piece, const Use& use) const {
  const auto length = static_cast<int32_t>(pieces_[piece].symbols.size());
  for (const Span& span : spans_[piece]) {
    for (int32_t i = std::max(span.start, 0); i < std::min(span.end, length); ++i) {
      const uint32_t row = (i > span.start ? 1 : 0) + (i + 1 == span.end ? 1 : 0);
      use(static_cast<size_t>(i), row, trait_lists_[span.traits]);
      if (pieces_[piece].auxiliary) {
        use(static_cast<size_t>(i), kSpanRows + row, trait_lists_[span.traits]);
      }
    }
  }
}

// A counting sort by position: each entry of `ends` is its position's start until it is filled.
const TrainingSequence& SegmenterFeatures::sequence(size_t piece) {
  const LabelledPiece& source = pieces_[piece];
  std::vector<uint32_t>& ends = sequence_.feature_ends;
  ends.assign(source.symbols.size() + 1, 0);
  for_each_position(piece, [&](size_t position, uint32_t /*row*/, const auto& traits) {
    ends[position + 1] += static_cast<uint32_t>(traits.size());
  });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  sequence_.features.resize(ends.back());
  ends.pop_back();
  for_each_position(piece, [&](size_t position, uint32_t row, const auto& traits) {
    std::ranges::transform(traits, sequence_.features.begin() + ends[position],
                           [row, rows = rows_per_trait_](uint32_t t) { return t * rows + row; });
    ends[position] += static_cast<uint32_t>(traits.size());
  });

  sequence_.gold.assign(source.labels.begin(), source.labels.end());
  sequence_.candidates.clear();
  for (const bool alone : source.alone) {
    sequence_.candidates.push_back(alone ? LabelChoice{kSingle} : kAnyLabel);
  }
  return sequence_;
}

std::vector<std::array<Symbol, 2>> SegmenterFeatures::pairs() const {
  std::vector<std::array<Symbol, 2>> pairs;
  pairs.reserve(pair_lists_.size());
  for (const auto& [key, list] : pair_lists_) {
    pairs.push_back({static_cast<Symbol>(key >> 32U), static_cast<Symbol>(key)});
  }
  return pairs;
}

void SegmenterFeatures::set_initial(Trait trait, const SpanWeights& weights) {
  const size_t first = size_t{number(trait)} * rows_per_trait_ * kBmesCount;
  initial_rows_.resize(numbers_.size() * rows_per_trait_ * kBmesCount);
  std::ranges::copy(weights, &initial_rows_[first]);
}

std::vector<float> SegmenterFeatures::take_initial_rows() {
  initial_rows_.resize(numbers_.size() * rows_per_trait_ * kBmesCount);
  return std::move(initial_rows_);
}

SpanWeights SegmenterFeatures::sum(const Traits& traits, std::span<const float> rows) const {
  SpanWeights total{};
  for (const Trait trait : traits) {
    const auto found = numbers_.find(trait);
    if (found == numbers_.end()) continue;
    const size_t first = size_t{found->second} * rows_per_trait_ * kBmesCount;
    for (size_t i = 0; i < total.size(); ++i) total[i] += rows[first + i];
  }
  return total;
}

}  // namespace hmm
