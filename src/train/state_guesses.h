// Ways to guess which steps of the data belong to which state. Each suits another kind of data.
#pragma once

#include <span>
#include <vector>

#include "train/data_sample.h"

namespace hmm {

// For each state, some steps that it may have emitted.
using StateGuess = std::vector<std::vector<size_t>>;

inline constexpr size_t kLloydRounds = 20;

// For states that differ in their means: k-means, in these units.
StateGuess guess_by_clusters(const DataSample& sample, const Shape& shape,
                             std::span<const double> units, size_t rounds, Random& random);

// For states that overlap, and mixtures whose components lie among one another's. All parts of a
// state are followed by the same things, so small clusters are grouped by what follows them.
StateGuess guess_by_successors(const DataSample& sample, const Shape& shape,
                               std::span<const double> units, Random& random);

// For states that last, however they differ: a random stretch of the data for each.
StateGuess guess_by_stretches(const DataSample& sample, const Shape& shape, Random& random);

// For a left-to-right chain: each sequence in parts, which are equal unless `random` is given.
StateGuess guess_by_position(const DataSample& sample, const Shape& shape, Random* random);

// Puts the states in the order in which they come in the sequences.
void sort_by_position(const DataSample& sample, StateGuess& guess);

// Gives each state that has labelled steps those, in place of its guess or with it.
void apply_labels(const DataSample& sample, bool replace, StateGuess& guess);

}  // namespace hmm
