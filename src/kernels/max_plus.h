// The Viterbi recurrence. It keeps no back-pointers: the way back finds each predecessor again,
// for one state in place of all. Ties go to the lowest state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/dense.h"
#include "kernels/rows.h"
#include "kernels/terms.h"

namespace hmm {

// The tables of a block, with a row for each step.
struct ViterbiTables {
  double* arrivals = nullptr;  // the best score of reaching each state
  double* delta = nullptr;     // the same with the step's observation
};

// arrivals[t][j] = max over i of delta[t - 1][i] + matrix[i][j], from the arrivals `entry`;
// delta[t] = arrivals[t] + logs[t].
void dense_viterbi(const PackedMatrix& matrix, const ScoreRows& logs, std::span<Piece> pieces,
                   const ViterbiTables& tables);
void sparse_viterbi(const Terms& incoming, const ScoreRows& logs, std::span<Piece> pieces,
                    const ViterbiTables& tables);

// One row of arrivals.
void dense_arrivals(const PackedMatrix& matrix, const double* delta, double* arrivals);
void sparse_arrivals(const Terms& incoming, const double* delta, double* arrivals);

// Fills each piece of `path` backwards from its last state, which must be set and possible.
void dense_trace(const DenseMatrix& transposed, const ViterbiTables& tables,
                 std::span<Piece> pieces, int32_t* path);

struct BestState {
  int32_t state = 0;
  double score = 0;
};

// The largest sum of two rows.
BestState best_sum(const double* left, const double* right, size_t stride);

}  // namespace hmm
