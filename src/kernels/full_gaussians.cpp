// With the points in the lanes, none is idle however few the states are. A tile of points has a row
// of kVectors vectors for each feature.
#include "kernels/full_gaussians.h"

#include <algorithm>

#include "base/log_math.h"
#include "kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/full_gaussians.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hmm::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Wide>;
constexpr size_t kLanes = hn::MaxLanes(Wide());

// Adds one feature's terms to the rows of z from `from`. `factors` is its column of the whitener.
template <size_t kRows, size_t kVectors>
HWY_INLINE void add_terms(const double* factors, const double* offsets, size_t from,
                          Vector (&z)[kRows][kVectors]) {
  const Wide d;
  HMM_UNROLL
  for (size_t row = from; row < kRows; ++row) {
    const auto factor = hn::Set(d, factors[row]);
    HMM_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      z[row][v] = hn::MulAdd(factor, hn::Load(d, offsets + v * kLanes), z[row][v]);
    }
  }
}

// As `whiten`, for up to kRows features from `first`.
template <size_t kRows, size_t kVectors, class Use>
HWY_INLINE void whiten_rows(const double* whitener, size_t features, size_t first,
                            const double* offsets, const Use& use) {
  if constexpr (kRows > 1) {
    if (features - first < kRows) {
      whiten_rows<kRows - 1, kVectors>(whitener, features, first, offsets, use);
      return;
    }
  }
  constexpr size_t kTile = kVectors * kLanes;
  const size_t stride = row_stride(features);
  const double* factors = whitener + first;
  Vector z[kRows][kVectors];
  HMM_UNROLL
  for (auto& row : z) {
    HMM_UNROLL
    for (auto& value : row) value = hn::Zero(Wide());
  }
  for (size_t feature = 0; feature < first; ++feature) {
    add_terms(factors + feature * stride, offsets + feature * kTile, 0, z);
  }
  HMM_UNROLL
  for (size_t row = 0; row < kRows; ++row) {
    add_terms(factors + (first + row) * stride, offsets + (first + row) * kTile, row, z);
    HMM_UNROLL
    for (size_t v = 0; v < kVectors; ++v) use(first + row, v, z[row][v]);
  }
}

// Calls use(feature, vector's number, vector) for z = whitener * (x - mean).
template <size_t kVectors, class Use>
HWY_INLINE void whiten(const FullTable& table, size_t matrix, size_t gaussian, const double* tile,
                       double* offsets, const Use& use) {
  const Wide d;
  const size_t features = table.features;
  for (size_t feature = 0; feature < features; ++feature) {
    const auto mean = hn::Set(d, table.mean(gaussian)[feature]);
    HMM_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      const size_t at = (feature * kVectors + v) * kLanes;
      hn::Store(hn::Sub(hn::Load(d, tile + at), mean), d, offsets + at);
    }
  }
  constexpr size_t kRows = kLanes == 8 ? 5 : 2;  // As many as registers allow.
  for (size_t first = 0; first < features; first += kRows) {
    whiten_rows<kRows, kVectors>(table.whitener(matrix), features, first, offsets, use);
  }
}

template <size_t kVectors>
struct TileScorer {
  static constexpr size_t kTile = kVectors * kLanes;

  const FullTable& table;
  double* tile;
  double* offsets = tile + table.features * kTile;
  double* whitened = offsets + table.features * kTile;
  double* results = whitened + table.features * kTile;

  HWY_INLINE void load(const double* points, size_t rows) const {
    if (rows < kTile) std::fill_n(tile, table.features * kTile, 0.0);
    for (size_t feature = 0; feature < table.features; ++feature) {
      HMM_UNROLL
      for (size_t row = 0; row < rows; ++row) {
        tile[feature * kTile + row] = points[row * table.features + feature];
      }
    }
  }

  HWY_INLINE void whiten_once(size_t matrix) const {
    whiten<kVectors>(table, matrix, matrix, tile, offsets,
                     [&](size_t feature, size_t v, Vector z) HWY_ATTR {
                       hn::Store(z, Wide(), whitened + feature * kTile + v * kLanes);
                     });
  }

  // results = constant - |whitener * (x - mean)|^2 / 2
  HWY_INLINE void score(size_t matrix, size_t gaussian) const {
    const Wide d;
    Vector squares[kVectors];
    HMM_UNROLL
    for (auto& square : squares) square = hn::Zero(d);
    const auto add_square = [&](size_t /*feature*/, size_t v, Vector z)
                                HWY_ATTR { squares[v] = hn::MulAdd(z, z, squares[v]); };
    if (table.whitened_means == nullptr) {
      whiten<kVectors>(table, matrix, gaussian, tile, offsets, add_square);
    } else {
      for (size_t i = 0; i < table.features; ++i) {
        const auto mean = hn::Set(d, table.whitened_means[gaussian * table.features + i]);
        HMM_UNROLL
        for (size_t v = 0; v < kVectors; ++v) {
          add_square(i, v, hn::Sub(mean, hn::Load(d, whitened + i * kTile + v * kLanes)));
        }
      }
    }
    const auto constant = hn::Set(d, table.constants[gaussian]);
    HMM_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      hn::Store(hn::MulAdd(squares[v], hn::Set(d, -0.5), constant), d, results + v * kLanes);
    }
  }
};

template <size_t kVectors>
void full_tile(const FullTable table, const double* points, size_t rows, double* scores,
               double* scratch) {
  const TileScorer<kVectors> scorer{table, scratch};
  scorer.load(points, rows);
  const size_t values = scorer.kTile * table.features;
  for (size_t matrix = 0; matrix < table.matrices; ++matrix) {
    if (table.whitened_means != nullptr) scorer.whiten_once(matrix);
    for (size_t column = matrix; column < table.gaussians; column += table.matrices) {
      // The next tile is fetched while this one is worked on.
      for (size_t at = 8 * column; at < values; at += 8 * table.gaussians) {
        __builtin_prefetch(points + values + at);
      }
      scorer.score(matrix, column);
      HMM_UNROLL
      for (size_t row = 0; row < rows; ++row) {
        scores[row * table.width + column] = scorer.results[row];
      }
    }
  }
  for (size_t column = table.gaussians; column < table.width; ++column) {
    for (size_t row = 0; row < rows; ++row) scores[row * table.width + column] = kLogZero;
  }
}

void full(const FullTable& table, const double* points, size_t rows, double* scores,
          double* scratch) {
  constexpr size_t kVectors = 4;
  static_assert(kVectors * kLanes <= kMostTileRows);
  for (size_t row = 0; row < rows;) {
    const bool many = rows - row > 2 * kLanes;
    const size_t taken = std::min(rows - row, many ? kVectors * kLanes : kLanes);
    const auto tile = many ? full_tile<kVectors> : full_tile<1>;
    tile(table, points + row * table.features, taken, scores + row * table.width, scratch);
    row += taken;
  }
}

}  // namespace
}  // namespace hmm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hmm::kernels {

HWY_EXPORT(full);

void score_full(const FullTable& table, const double* points, size_t rows, double* scores,
                double* scratch) {
  HWY_DYNAMIC_DISPATCH(full)(table, points, rows, scores, scratch);
}

}  // namespace hmm::kernels
#endif
