#include "kernels/scaled.h"

#include "kernels/interleave.h"
#include "kernels/simd.h"
#include "kernels/wide_number.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scaled.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/exp-inl.h"
#include "kernels/product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hmm::HWY_NAMESPACE {
namespace {

template <class L>
struct Forward {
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
  HWY_INLINE void scale_up(Piece& piece, size_t step, double top) const {
    if (top < kScaledBottom) {
      piece.skipped = true;
      return;
    }
    const int doublings =
        kScaledTopExponent - static_cast<int>(WideNumber::from_plain(top).exponent);
    const double scale = hmm::power_of_two(doublings);
    piece.doublings += doublings;
    tables.scales[step] = scale;
    double* row = alpha(step);
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      hn::Store(hn::Mul(hn::Load(kTag, row + j), hn::Set(kTag, scale)), kTag, row + j);
    }
  }

  HWY_INLINE void check(Piece& piece, const double* prediction) const {
    const auto forgiven = hn::Set(kTag, guard.zeros_are_exact ? 0.0 : -1.0);
    auto doubtful = hn::FirstN(kTag, 0);
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      const auto value = hn::Load(kTag, prediction + j);
      const auto small = hn::Lt(value, hn::Load(kTag, guard.floors + j));
      doubtful = hn::Or(doubtful, hn::AndNot(hn::Eq(value, forgiven), small));
    }
    if (HWY_UNLIKELY(!hn::AllFalse(kTag, doubtful))) piece.skipped = true;
  }

  HWY_INLINE void observe(Piece& piece, size_t step, const double* prediction) const {
    const double* likelihoods = layout.scores(scores, step);
    double* row = alpha(step);
    auto top = hn::Zero(kTag);
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      const auto value = hn::Mul(hn::Load(kTag, prediction + j), hn::Load(kTag, likelihoods + j));
      hn::Store(value, kTag, row + j);
      top = j == 0 ? value : hn::Max(top, value);
    }
    if (HWY_UNLIKELY(hn::AllFalse(kTag, hn::Ge(top, hn::Set(kTag, 1.0))))) {
      scale_up(piece, step, hn::GetLane(hn::MaxOfLanes(kTag, top)));
    }
  }

  void start(Piece& piece) const { observe(piece, piece.first, piece.entry); }

  template <size_t kCount>
  void advance(const Cursor* cursors, size_t steps) const {
    const Forward self = *this;  // A local copy cannot be changed by the stores.
    std::array<size_t, kCount> at;
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) at[r] = cursors[r].step;
    for (; steps > 0; --steps) {
      std::array<const double*, kCount> in;
      std::array<double*, kCount> out;
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
        in[r] = self.alpha(at[r]);
        out[r] = self.alpha(++at[r]);
      }
      step_rows<SumProduct>(self.layout, self.matrix, self.depth, in, out);
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
        if (self.guard.floors != nullptr) self.check(*cursors[r].piece, out[r]);
        self.observe(*cursors[r].piece, at[r], out[r]);
      }
    }
  }
};

template <class L>
struct Backward {
  static constexpr int kDirection = -1;
  static constexpr auto kTag = L::kTag;

  L layout;
  const double* transposed;
  size_t depth;
  ScoreRows scores;
  ForwardTables forward;
  BackwardTables tables;

  // The step's row of posteriors holds its beta beforehand.
  HWY_INLINE void combine(size_t step) const {
    const double* likelihoods = layout.scores(scores, step);
    const auto scale = hn::Set(kTag, forward.scales[step]);
    const size_t row = step * layout.stride();
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      const auto beta = hn::Load(kTag, tables.posteriors + row + j);
      const auto alpha = hn::Load(kTag, forward.alpha + row + j);
      // The beta of a state that cannot be reached would grow without bound.
      const auto weight = hn::IfThenZeroElse(hn::Eq(alpha, hn::Zero(kTag)),
                                             hn::Mul(hn::Load(kTag, likelihoods + j), scale));
      hn::Store(hn::Mul(beta, weight), kTag, tables.ratios + row + j);
      hn::Store(hn::Mul(beta, alpha), kTag, tables.posteriors + row + j);
    }
  }

  void start(const Piece& piece) const {
    double* beta = tables.posteriors + piece.last() * layout.stride();
    for (size_t j = 0; j < layout.stride(); j += L::kLanes) {
      hn::Store(hn::Mul(hn::Load(kTag, piece.entry + j), hn::Set(kTag, piece.entry_factor)), kTag,
                beta + j);
    }
    combine(piece.last());
  }

  template <size_t kCount>
  void advance(const Cursor* cursors, size_t steps) const {
    const Backward self = *this;
    std::array<size_t, kCount> at;
    HMM_UNROLL for (size_t r = 0; r < kCount; ++r) at[r] = cursors[r].step;
    for (; steps > 0; --steps) {
      std::array<const double*, kCount> in;
      std::array<double*, kCount> out;
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) {
        in[r] = self.tables.ratios + at[r] * self.layout.stride();
        out[r] = self.tables.posteriors + --at[r] * self.layout.stride();
      }
      step_rows<SumProduct>(self.layout, self.transposed, self.depth, in, out);
      HMM_UNROLL for (size_t r = 0; r < kCount; ++r) self.combine(at[r]);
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

void run_forward(const DenseMatrix& matrix, const Guard& guard, const ScoreRows& scores,
                 std::span<Piece> pieces, const ForwardTables& tables) {
  with_layout(matrix.stride, [&]<class L>(L layout) HWY_ATTR {
    interleave(pieces, Forward<L>{layout, matrix.row(0), matrix.depth, guard, scores, tables});
  });
}

void run_backward(const DenseMatrix& transposed, const ScoreRows& scores, std::span<Piece> pieces,
                  const ForwardTables& forward, const BackwardTables& tables) {
  with_layout(transposed.stride, [&]<class L>(L layout) HWY_ATTR {
    interleave(pieces,
               Backward<L>{layout, transposed.row(0), transposed.depth, scores, forward, tables});
  });
}

void run_multiply_row(const DenseMatrix& matrix, const double* row, double* out) {
  with_loose_layout(matrix.stride, [&]<class L>(L layout) HWY_ATTR {
    step_rows<SumProduct, L, 1>(layout, matrix.row(0), matrix.depth, {row}, {out});
  });
}

void run_outer_products(const DenseMatrix& like, const double* left, const double* right,
                        size_t steps, double* sums) {
  constexpr size_t kStepsInCache = 64;
  const size_t stride = like.stride;
  with_loose_layout(stride, [&](auto layout) HWY_ATTR {
    for (size_t t = 0; t < steps; t += kStepsInCache) {
      for (size_t i = 0; i < like.depth; i += 4) {
        Product<4> job{right + t * stride, std::min(kStepsInCache, steps - t), {}, {}, stride};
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

void scaled_forward(const DenseMatrix& matrix, const Guard& guard, const ScoreRows& scores,
                    std::span<Piece> pieces, const ForwardTables& tables) {
  HWY_DYNAMIC_DISPATCH(run_forward)(matrix, guard, scores, pieces, tables);
}

void scaled_backward(const DenseMatrix& transposed, const ScoreRows& scores,
                     std::span<Piece> pieces, const ForwardTables& forward,
                     const BackwardTables& tables) {
  HWY_DYNAMIC_DISPATCH(run_backward)(transposed, scores, pieces, forward, tables);
}

void multiply_row(const DenseMatrix& matrix, const double* row, double* out) {
  HWY_DYNAMIC_DISPATCH(run_multiply_row)(matrix, row, out);
}

void add_outer_products(const DenseMatrix& like, const double* left, const double* right,
                        size_t steps, double* sums) {
  HWY_DYNAMIC_DISPATCH(run_outer_products)(like, left, right, steps, sums);
}

}  // namespace hmm
#endif
