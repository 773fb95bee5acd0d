#include "emission/linear_algebra.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace hmm {
namespace {

// Eigen is column-major, so it sees each array transposed: our lower triangle is its upper.
Eigen::Map<Eigen::MatrixXd> transposed(double* values, size_t n) {
  return {values, static_cast<Eigen::Index>(n), static_cast<Eigen::Index>(n)};
}

Eigen::Map<const Eigen::MatrixXd> transposed(const double* values, size_t n) {
  return {values, static_cast<Eigen::Index>(n), static_cast<Eigen::Index>(n)};
}

using EigenSolver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

}  // namespace

bool factor_cholesky(double* matrix, size_t n) {
  auto view = transposed(matrix, n);
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>, Eigen::Upper> in_place(view);
  return in_place.info() == Eigen::Success && view.diagonal().allFinite();
}

void invert_lower(const double* factor, size_t n, double* columns, size_t stride) {
  for (size_t j = 0; j < n; ++j) {
    const auto size = static_cast<Eigen::Index>(n - j);
    Eigen::Map<Eigen::VectorXd> column(columns + j * stride + j, size);
    column(0) = 1;
    transposed(factor, n)
        .bottomRightCorner(size, size)
        .transpose()
        .triangularView<Eigen::Lower>()
        .solveInPlace(column);
  }
}

double log_determinant(const double* factor, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; ++i) sum += std::log(factor[i * n + i]);
  return 2 * sum;
}

double least_eigenvalue(const double* matrix, size_t n) {
  return EigenSolver(transposed(matrix, n)).eigenvalues()(0);
}

size_t raise_eigenvalues(double* matrix, size_t n, double least) {
  const EigenSolver solver(transposed(static_cast<const double*>(matrix), n));
  for (size_t k = 0; k < n; ++k) {
    const auto column = static_cast<Eigen::Index>(k);
    const double rise = std::max(least - solver.eigenvalues()(column), 0.0);
    const double* axis = solver.eigenvectors().col(column).data();
    for (size_t i = 0; rise > 0 && i < n; ++i) {
      for (size_t j = 0; j < n; ++j) matrix[i * n + j] += rise * (axis[i] * axis[j]);
    }
  }
  return static_cast<size_t>((solver.eigenvalues().array() < least).count());
}

}  // namespace hmm
