// Edges arranged for vectors, so that a sparse chain costs about its non-zeros.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/aligned.h"
#include "kernels/edges.h"

namespace hmm {

// The states are taken in groups of `width`. A term holds at most one edge for each state of its
// group. In a diagonal term their other ends are consecutive states; in a column term they are one
// state. A banded chain needs a term for each band and group, and no chain more than one for each
// edge. A sparse chain of one group has look-up terms instead, whose other ends are any states.
struct Terms {
  struct Group {
    size_t diagonals = 0;  // its first term
    size_t columns = 0;    // its first column term
    size_t end = 0;
  };

  explicit Terms(const Edges& edges);

  [[nodiscard]] size_t count() const { return others.size(); }

  // Adds values laid out as `log_weights` is to a states x states matrix.
  void add_to_matrix(const double* values, size_t states, double* matrix) const;

  size_t stride;
  size_t width;
  std::vector<Group> groups;
  std::vector<uint32_t> others;       // for each term, the other end for the group's first state
  AlignedVector<int64_t> lookups;     // the other end for each state of a term, or empty
  AlignedVector<double> log_weights;  // `width` for each term, -infinity where there is no edge
  AlignedVector<double> weights;      // the same as a wide row of `width` for each term

 private:
  bool take_lookups(const Edges& edges);
  void take_groups(const Edges& edges);
};

}  // namespace hmm
