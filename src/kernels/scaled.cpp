#include "kernels/scaled.h"

#include "kernels/interleave.h"
#include "kernels/simd.h"
#include "kernels/wide_number.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scaled.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/exp-inl.h"
#include "kernels/running-row-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

template <class L>
struct Forward {
  using Row = RunningRow<L>;
  static constexpr int kDirection = 1;
  static constexpr auto kTag = L::kTag;

  L layout;
  const double* matrix;
  size_t depth;
  Guard guard;
  ScoreRows scores;
  ForwardTables tables;

  [[nodiscard]] HWY_INLINE double* alpha(size_t step) const {
    return tables.alpha + step * layout.stride();
  }

  // Brings a row whose largest value is `top` back to just under kScaledTop.
  HWY_INLINE void scale_up(Piece& piece, size_t step, double top, Row& row) const {
    if (top < kScaledBottom) {
      piece.skipped = true;
      return;
    }
    const int doublings =
        kScaledTopExponent - static_cast<int>(WideNumber::from_plain(top).exponent);
    piece.doublings += doublings;
    tables.scales[step] = hmm::power_of_two(doublings);
    const auto scale = hn::Set(kTag, tables.scales[step]);
    row.update(layout, alpha(step),
               [&](size_t, auto value) HWY_ATTR { return hn::Mul(value, scale); });
  }

  HWY_INLINE void check(Piece& piece, const Row& prediction) const {
    const auto forgiven = hn::Set(kTag, guard.zeros_are_exact ? 0.0 : -1.0);
    auto doubtful = hn::FirstN(kTag, 0);
    prediction.visit(layout, [&](size_t j, auto value) HWY_ATTR {
      const auto small = hn::Lt(value, hn::Load(L::kTag, guard.floors + j));
      doubtful = hn::Or(doubtful, hn::AndNot(hn::Eq(value, forgiven), small));
    });
    if (HWY_UNLIKELY(!hn::AllFalse(kTag, doubtful))) piece.skipped = true;
  }

  // Turns a prediction into the step's alpha.
  HWY_INLINE void observe(Piece& piece, size_t step, Row& row) const {
    const double* likelihoods = layout.scores(scores, step);
    auto top = hn::Zero(kTag);
    row.update(layout, alpha(step), [&](size_t j, auto prediction) HWY_ATTR {
      const auto value = hn::Mul(prediction, hn::Load(L::kTag, likelihoods + j));
      top = j == 0 ? value : hn::Max(top, value);
      return value;
    });
    if (HWY_UNLIKELY(hn::AllFalse(kTag, hn::Ge(top, hn::Set(kTag, 1.0))))) {
      scale_up(piece, step, hn::GetLane(hn::MaxOfLanes(kTag, top)), row);
    }
  }

  void start(Piece& piece) const {
    if (piece.entry == nullptr) return;
    Row row;
    row.start(piece.entry);
    observe(piece, piece.first, row);
  }

  template <size_t kCount>
  void advance(const Cursor* cursors, size_t steps) const {
    const Forward self = *this;  // A local copy cannot be changed by the stores.
    std::array<size_t, kCount> at;
    std::array<Row, kCount> rows;
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) rows[r].start(alpha(at[r] = cursors[r].step));
    for (; steps > 0; --steps) {
      std::array<double*, kCount> out;
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) out[r] = self.alpha(++at[r]);
      Row::template multiply<SumProduct, false>(self.layout, self.matrix, self.depth, rows, out);
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
        if (self.guard.floors != nullptr) self.check(*cursors[r].piece, rows[r]);
        self.observe(*cursors[r].piece, at[r], rows[r]);
      }
    }
  }
};

template <class L>
struct Backward {
  using Row = RunningRow<L>;
  static constexpr int kDirection = -1;
  static constexpr auto kTag = L::kTag;

  L layout;
  const double* transposed;
  size_t depth;
  ScoreRows scores;
  ForwardTables forward;
  BackwardTables tables;

  [[nodiscard]] HWY_INLINE double* ratios(size_t step) const {
    return tables.ratios + step * layout.stride();
  }

  // Turns the step's beta into its ratios, and writes its posteriors.
  HWY_INLINE void combine(size_t step, Row& row) const {
    const double* likelihoods = layout.scores(scores, step);
    const auto scale = hn::Set(kTag, forward.scales[step]);
    const size_t first = step * layout.stride();
    row.update(layout, ratios(step), [&](size_t j, auto beta) HWY_ATTR {
      const auto alpha = hn::Load(L::kTag, forward.alpha + first + j);
      hn::Store(hn::Mul(beta, alpha), L::kTag, tables.posteriors + first + j);
      // The beta of a state that cannot be reached would grow without bound.
      return hn::Mul(beta, hn::IfThenZeroElse(hn::Eq(alpha, hn::Zero(L::kTag)),
                                              hn::Mul(hn::Load(L::kTag, likelihoods + j), scale)));
    });
  }

  void start(const Piece& piece) const {
    if (piece.entry == nullptr) return;
    const auto factor = hn::Set(kTag, piece.entry_factor);
    Row row;
    row.start(piece.entry);
    row.update(layout, ratios(piece.last()),
               [&](size_t, auto value) HWY_ATTR { return hn::Mul(value, factor); });
    combine(piece.last(), row);
  }

  template <size_t kCount>
  void advance(const Cursor* cursors, size_t steps) const {
    const Backward self = *this;
    std::array<size_t, kCount> at;
    std::array<Row, kCount> rows;
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) rows[r].start(ratios(at[r] = cursors[r].step));
    for (; steps > 0; --steps) {
      std::array<double*, kCount> out;
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
        out[r] = self.ratios(--at[r]);
        self.layout.prefetch(self.forward.alpha + at[r] * self.layout.stride());
      }
      Row::template multiply<SumProduct, false>(self.layout, self.transposed, self.depth, rows,
                                                out);
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) self.combine(at[r], rows[r]);
    }
  }
};

// Returns whether a possible state has less than kTiny.
template <class L>
bool exponentiate(L layout, const double* logs, size_t steps, double* rows, double* shifts) {
  constexpr auto kTag = L::kTag;
  for (size_t t = 0; t < steps; ++t) {
    shifts[t] = hn::GetLane(layout.shift_of(logs + t * layout.stride()));
  }
  auto least = hn::Set(kTag, 1.0);
  for (size_t t = 0; t < steps; ++t) {
    const auto shift = hn::Set(kTag, shifts[t]);
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      const auto log = hn::Load(kTag, logs + t * layout.stride() + j);
      const auto value = exp_nonpositive(kTag, hn::Sub(log, shift));
      hn::Store(value, kTag, rows + t * layout.stride() + j);
      least = hn::IfThenElse(hn::Eq(log, hn::Set(kTag, kLogZero)), least, hn::Min(least, value));
    }
  }
  return !hn::AllFalse(kTag, hn::Lt(least, hn::Set(kTag, kTiny)));
}

}  // namespace

ScoreRows run_scale_rows(const ScoreRows& logs, size_t stride, size_t steps, double* rows,
                         double* shifts) {
  ScoreRows scaled{rows, logs.index, shifts};
  with_layout(stride, [&](auto layout) HWY_ATTR {
    scaled.has_tiny = exponentiate(layout, logs.values, steps, rows, shifts);
  });
  return scaled;
}

void run_forward(const PackedMatrix& matrix, const Guard& guard, const ScoreRows& scores,
                 std::span<Piece> pieces, const ForwardTables& tables) {
  with_layout(matrix.stride, [&]<class L>(L layout) HWY_ATTR {
    interleave(pieces,
               Forward<L>{layout, matrix.values.data(), matrix.depth, guard, scores, tables});
  });
}

void run_backward(const PackedMatrix& transposed, const ScoreRows& scores, std::span<Piece> pieces,
                  const ForwardTables& forward, const BackwardTables& tables) {
  with_layout(transposed.stride, [&]<class L>(L layout) HWY_ATTR {
    interleave(pieces, Backward<L>{layout, transposed.values.data(), transposed.depth, scores,
                                   forward, tables});
  });
}

void run_multiply_row(const PackedMatrix& matrix, const double* row, double* out) {
  with_loose_layout(matrix.stride, [&]<class L>(L layout) HWY_ATTR {
    multiply_rows<SumProduct, L, 1>(layout, matrix.values.data(), matrix.depth, {row}, {out});
  });
}

void run_outer_products(const PackedMatrix& like, const double* left, const double* right,
                        size_t steps, double* sums) {
  constexpr size_t kStepsInCache = 64;
  const size_t stride = like.stride;
  with_loose_layout(stride, [&](auto layout) HWY_ATTR {
    for (size_t t = 0; t < steps; t += kStepsInCache) {
      for (size_t i = 0; i < like.depth; i += 4) {
        Product<4> job{
            right + t * stride, stride, stride, std::min(kStepsInCache, steps - t), {}, {}, stride};
        HMM_UNROLL for (size_t r = 0; r < 4; ++r) {
          job.in[r] = left + t * stride + i + r;
          job.out[r] = sums + (i + r) * stride;
        }
        multiply_all<SumProduct, true>(layout, job);
      }
    }
  });
}

}  // namespace hmm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm {

HWY_EXPORT(run_scale_rows);
HWY_EXPORT(run_forward);
HWY_EXPORT(run_backward);
HWY_EXPORT(run_multiply_row);
HWY_EXPORT(run_outer_products);

ScoreRows scale_rows(const ScoreRows& logs, size_t stride, size_t steps, double* rows,
                     double* shifts) {
  return HWY_DYNAMIC_DISPATCH(run_scale_rows)(logs, stride, steps, rows, shifts);
}

void scaled_forward(const PackedMatrix& matrix, const Guard& guard, const ScoreRows& scores,
                    std::span<Piece> pieces, const ForwardTables& tables) {
  HWY_DYNAMIC_DISPATCH(run_forward)(matrix, guard, scores, pieces, tables);
}

void scaled_backward(const PackedMatrix& transposed, const ScoreRows& scores,
                     std::span<Piece> pieces, const ForwardTables& forward,
                     const BackwardTables& tables) {
  HWY_DYNAMIC_DISPATCH(run_backward)(transposed, scores, pieces, forward, tables);
}

void multiply_row(const PackedMatrix& matrix, const double* row, double* out) {
  HWY_DYNAMIC_DISPATCH(run_multiply_row)(matrix, row, out);
}

void add_outer_products(const PackedMatrix& like, const double* left, const double* right,
                        size_t steps, double* sums) {
  HWY_DYNAMIC_DISPATCH(run_outer_products)(like, left, right, steps, sums);
}

}  // namespace hmm
#endif
