// One point that lacks m features, under one covariance matrix. Whitened, the values that they
// could take span m columns of the whitener, and the marginal density is that of the point's
// distance from this span. That costs m^2 D, where factoring the marginal covariance costs D^3.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hmm::kernels {

// The missing features' columns as Q R. Arrays of row_stride(D) are aligned.
struct GapBasis {
  size_t features = 0;
  const double* whitener = nullptr;  // as in FullTable
  const uint16_t* missing = nullptr;
  size_t count = 0;
  double* axes = nullptr;      // Q: a row_stride(D) for each missing feature
  double* triangle = nullptr;  // R: m values for each of its columns
};

// Writes Q and R, and returns log det R.
double factor_gaps(const GapBasis& basis);

// Whitens point - mean, with 0 for the missing features. Writes its m coordinates along Q, and
// returns its squared distance from Q. `scratch` takes 2 * row_stride(D).
double project_on_gaps(const GapBasis& basis, const double* point, const double* mean,
                       double* coordinates, double* scratch);

}  // namespace hmm::kernels
