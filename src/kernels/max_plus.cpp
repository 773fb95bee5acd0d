#include "kernels/max_plus.h"

#include <bit>

#include "kernels/interleave.h"
#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/max_plus.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/running-row-inl.h"
#include "kernels/terms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

template <class L>
HWY_INLINE void add_rows(L layout, const double* left, const double* right, double* out) {
  for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
    hn::Store(hn::Add(hn::Load(L::kTag, left + j), hn::Load(L::kTag, right + j)), L::kTag, out + j);
  }
}

// The first place where two rows sum to `target`, with one branch for each 64 states.
template <class L>
HWY_INLINE size_t find_sum(L layout, const double* left, const double* right, double target) {
  constexpr auto kTag = L::kTag;
  for (size_t first = 0;; first += 64) {
    const size_t count = std::min<size_t>(64, layout.stride() - first);
    uint64_t found = 0;
    for (size_t j = 0; j < count; j += L::kLanes) {
      const auto sum = hn::Add(hn::Load(kTag, left + first + j), hn::Load(kTag, right + first + j));
      uint8_t bits[8] = {};
      hn::StoreMaskBits(kTag, hn::Ge(sum, hn::Set(kTag, target)), bits);
      found |= uint64_t{bits[0]} << j;
    }
    if (found != 0) return first + static_cast<size_t>(std::countr_zero(found));
    if (first + count == layout.stride()) return 0;
  }
}

template <class L>
struct Scores {
  using Row = RunningRow<L>;
  static constexpr int kDirection = 1;

  L layout;
  const double* matrix;
  size_t depth;
  ScoreRows logs;
  ViterbiTables tables;

  [[nodiscard]] HWY_INLINE double* delta(size_t step) const {
    return tables.delta + step * layout.stride();
  }

  HWY_INLINE void observe(size_t step, Row& row) const {
    const double* scores = layout.scores(logs, step);
    row.update(layout, delta(step), [&](size_t j, auto arrival) HWY_ATTR {
      return hn::Add(arrival, hn::Load(L::kTag, scores + j));
    });
  }

  void start(const Piece& piece) const {
    Row row;
    row.start(piece.entry);
    observe(piece.first, row);
  }

  template <size_t kCount>
  void advance(const Cursor* cursors, size_t steps) const {
    const Scores self = *this;  // A local copy cannot be changed by the stores.
    std::array<size_t, kCount> at;
    std::array<Row, kCount> rows;
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) rows[r].start(delta(at[r] = cursors[r].step));
    for (; steps > 0; --steps) {
      std::array<double*, kCount> out;
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
        out[r] = self.tables.arrivals + ++at[r] * self.layout.stride();
      }
      Row::template multiply<MaxPlus, true>(self.layout, self.matrix, self.depth, rows, out);
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) self.observe(at[r], rows[r]);
    }
  }
};

template <class L>
struct Trace {
  static constexpr int kDirection = -1;

  L layout;
  const double* transposed;
  ViterbiTables tables;
  int32_t* path;

  void start(const Piece& /*piece*/) const {}

  template <size_t kCount>
  void advance(const Cursor* cursors, size_t steps) const {
    const Trace self = *this;
    const size_t stride = layout.stride();
    std::array<size_t, kCount> at;
    std::array<size_t, kCount> state;
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
      at[r] = cursors[r].step;
      state[r] = static_cast<size_t>(path[at[r]]);
    }
    for (; steps > 0; --steps) {
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
        const double arrival = self.tables.arrivals[at[r]-- * stride + state[r]];
        state[r] = find_sum(self.layout, self.tables.delta + at[r] * stride,
                            self.transposed + state[r] * stride, arrival);
        self.path[at[r]] = static_cast<int32_t>(state[r]);
      }
    }
  }
};

template <class L>
HWY_INLINE void sparse_step(L layout, const Terms& incoming, const double* delta,
                            double* arrivals) {
  const double* weights = incoming.log_weights.data();
  for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
    const VectorTerms<L> terms(incoming, j);
    auto best = hn::Set(L::kTag, kLogZero);
    terms.for_each([&](size_t term, auto fetch) HWY_ATTR {
      best = hn::Max(best, hn::Add(fetch(delta), hn::Load(L::kTag, weights + terms.place(term))));
    });
    hn::Store(best, L::kTag, arrivals + j);
  }
}

}  // namespace

void run_dense_viterbi(const PackedMatrix& matrix, const ScoreRows& logs, std::span<Piece> pieces,
                       const ViterbiTables& tables) {
  with_layout(matrix.stride, [&]<class L>(L layout) HWY_ATTR {
    interleave(pieces, Scores<L>{layout, matrix.values.data(), matrix.depth, logs, tables});
  });
}

void run_sparse_viterbi(const Terms& incoming, const ScoreRows& logs, std::span<Piece> pieces,
                        const ViterbiTables& tables) {
  const size_t stride = incoming.stride;
  with_loose_layout(stride, [&](auto layout) HWY_ATTR {
    for (const Piece& piece : pieces) {
      for (size_t t = piece.first; t < piece.first + piece.steps; ++t) {
        double* arrivals = tables.arrivals + t * stride;
        double* delta = tables.delta + t * stride;
        if (t > piece.first) sparse_step(layout, incoming, delta - stride, arrivals);
        add_rows(layout, t > piece.first ? arrivals : piece.entry, layout.scores(logs, t), delta);
      }
    }
  });
}

void run_dense_arrivals(const PackedMatrix& matrix, const double* delta, double* arrivals) {
  with_loose_layout(matrix.stride, [&]<class L>(L layout) HWY_ATTR {
    multiply_rows<MaxPlus, L, 1>(layout, matrix.values.data(), matrix.depth, {delta}, {arrivals});
  });
}

void run_sparse_arrivals(const Terms& incoming, const double* delta, double* arrivals) {
  with_loose_layout(incoming.stride,
                    [&](auto layout) HWY_ATTR { sparse_step(layout, incoming, delta, arrivals); });
}

void run_dense_trace(const DenseMatrix& transposed, const ViterbiTables& tables,
                     std::span<Piece> pieces, int32_t* path) {
  with_layout(transposed.stride, [&]<class L>(L layout) HWY_ATTR {
    interleave(pieces, Trace<L>{layout, transposed.row(0), tables, path});
  });
}

BestState run_best_sum(const double* left, const double* right, size_t stride) {
  BestState best;
  with_loose_layout(stride, [&]<class L>(L layout) HWY_ATTR {
    auto top = hn::Set(L::kTag, kLogZero);
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      top = hn::Max(top, hn::Add(hn::Load(L::kTag, left + j), hn::Load(L::kTag, right + j)));
    }
    best.score = hn::GetLane(L::max_of_logs(top));
    best.state = static_cast<int32_t>(find_sum(layout, left, right, best.score));
  });
  return best;
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(run_dense_viterbi);
HWY_EXPORT(run_sparse_viterbi);
HWY_EXPORT(run_dense_arrivals);
HWY_EXPORT(run_sparse_arrivals);
HWY_EXPORT(run_dense_trace);
HWY_EXPORT(run_best_sum);

void dense_viterbi(const PackedMatrix& matrix, const ScoreRows& logs, std::span<Piece> pieces,
                   const ViterbiTables& tables) {
  HWY_DYNAMIC_DISPATCH(run_dense_viterbi)(matrix, logs, pieces, tables);
}

void sparse_viterbi(const Terms& incoming, const ScoreRows& logs, std::span<Piece> pieces,
                    const ViterbiTables& tables) {
  HWY_DYNAMIC_DISPATCH(run_sparse_viterbi)(incoming, logs, pieces, tables);
}

void dense_arrivals(const PackedMatrix& matrix, const double* delta, double* arrivals) {
  HWY_DYNAMIC_DISPATCH(run_dense_arrivals)(matrix, delta, arrivals);
}

void sparse_arrivals(const Terms& incoming, const double* delta, double* arrivals) {
  HWY_DYNAMIC_DISPATCH(run_sparse_arrivals)(incoming, delta, arrivals);
}

void dense_trace(const DenseMatrix& transposed, const ViterbiTables& tables,
                 std::span<Piece> pieces, int32_t* path) {
  HWY_DYNAMIC_DISPATCH(run_dense_trace)(transposed, tables, pieces, path);
}

BestState best_sum(const double* left, const double* right, size_t stride) {
  return HWY_DYNAMIC_DISPATCH(run_best_sum)(left, right, stride);
}

}  // namespace hmm
#endif
