// The few matrix operations that full covariances need, on row-major n x n arrays.
#pragma once

#include <cstddef>

namespace hmm {

// Replaces the lower triangle of a symmetric matrix by L, where L L' is the matrix.
// Returns false if it is not positive definite.
bool factor_cholesky(double* matrix, size_t n);

// Writes the columns of L^-1, `stride` apart, over zeros.
void invert_lower(const double* factor, size_t n, double* columns, size_t stride);

// log det(L L')
double log_determinant(const double* factor, size_t n);

double least_eigenvalue(const double* matrix, size_t n);

// Raises the eigenvalues of a symmetric matrix to at least `least`. Returns how many were below.
size_t raise_eigenvalues(double* matrix, size_t n, double least);

}  // namespace hmm
