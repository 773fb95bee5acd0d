// Between the trainer's rows, one for each trait, and a segmenter's, one for each symbol, pair and
// class of words.
#pragma once

#include <functional>
#include <span>

#include "text/segmenter_training/features.h"

namespace hmm {

struct TrainingParts {
  std::span<const LabelledPiece> pieces;
  const SegmenterWeights& base;  // empty unless training continues from it
  const SymbolReader& reader;
  const TrainingLexicon& lexicon;
  const TraitFinder& finder;
  SegmenterFeatures& features;
};

// Weights under which the trainer cuts text as the base does.
ChainWeights import_weights(const TrainingParts& parts);

// Takes the share of the work done.
using ReportDone = std::function<void(double)>;

// Everything but the margin.
SegmenterWeights export_weights(const TrainingParts& parts, const ChainWeights& learned,
                                const ReportDone& report);

}  // namespace hmm
