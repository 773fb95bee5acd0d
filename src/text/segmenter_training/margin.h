#pragma once

#include <cstdint>
#include <span>

#include "text/segmenter_training/labelled_pieces.h"

namespace hmm {

// The median change of score when one gap of a right cut is flipped, over a sample of the pieces.
// At least 1. Every symbol of the pieces has a unigram.
int32_t measure_margin(const SegmenterWeights& weights, std::span<const LabelledPiece> pieces);

}  // namespace hmm
