// Running one long piece as four at once, which is two to three times as fast.
//
// Three of the parts start from a guess. Most chains forget their start within some tens of steps,
// so the true recurrence is then carried into each part until its row is in proportion to the
// guessed one, to rounding. If that never happens it covers the whole part: a guess costs time,
// never accuracy.
#pragma once

#include <span>

#include "kernels/scaled.h"
#include "trellis/job.h"

namespace hmm {

// As scaled_forward and scaled_backward.
void forward_in_parts(const Job& job, const Guard& guard, const ScoreRows& scores,
                      std::span<Piece> pieces, const ForwardTables& tables);
void backward_in_parts(const Job& job, const ScoreRows& scores, std::span<Piece> pieces,
                       const ForwardTables& forward, const BackwardTables& tables);

}  // namespace hmm
