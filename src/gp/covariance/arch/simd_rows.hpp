#pragma once

/// A row of covariances at a time, in the widest SIMD of the CPU. Nearly all of the work is the
/// exponential, which the C library takes one number at a time.

#include "gp/covariance/covariance.hpp"

namespace penta::gp {

template <class T>
struct SimdRows {
  /// row[c] = the covariance of `point`, a matrix of one row, with fixed point c, for c from
  /// `first` up to `last`. The range is widened to multiples of row_alignment.
  static void fill(const Covariance<T>& covariance, MatrixRef<const T> point, Index first,
                   Index last, T* row);

  /// The product of that whole row with `weights`, whose padding is zero.
  static double dot(const Covariance<T>& covariance, MatrixRef<const T> point, const T* weights);

  /// One column of Kernels::gradient_sums, from the padded row `g` of the same number.
  static void gradient(const Covariance<T>& term, Index factor, Index row, const T* g,
                       MatrixRef<double> sums);
};

/// out[j] -= Σ weights[k · stride] rows[k · stride + j] over k < count, for j < row_alignment.
void subtract_rows(const double* weights, const double* rows, Index stride, Index count,
                   double* out);

}  // namespace penta::gp
