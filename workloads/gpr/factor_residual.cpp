#include "workloads/gpr/factor_residual.hpp"

#include <algorithm>
#include <cmath>

#include "core/random.hpp"

namespace penta::gpr {
namespace {

using LongVector = std::vector<long double>;

/// Adds (the part of `a` below its diagonal) x to y, or with `above` the part above it.
template <class T>
void add_triangle(MatrixRef<const T> a, bool above, const LongVector& x, LongVector& y) {
  const bool by_rows = a.col_stride == 1;  // follow the memory, whichever way it lies
  for (Index line = 0; line < a.rows; ++line) {
    const Index first = above == by_rows ? line + 1 : 0;
    const Index last = above == by_rows ? a.rows : line;
    if (by_rows) {
      long double sum = 0;
      for (Index j = first; j < last; ++j) sum += a(line, j) * x[j];
      y[line] += sum;
    } else {
      for (Index i = first; i < last; ++i) y[i] += a(i, line) * x[line];
    }
  }
}

template <class T>
LongVector diagonal_times(MatrixRef<const T> a, LongVector x) {
  for (Index i = 0; i < a.rows; ++i) x[i] *= a(i, i);
  return x;
}

template <class T>
LongVector symmetric_times(MatrixRef<const T> lower, const LongVector& x) {
  LongVector y = diagonal_times(lower, x);
  add_triangle(lower, false, x, y);
  add_triangle(lower.transposed(), true, x, y);
  return y;
}

}  // namespace

template <class T>
FactorProbe<T>::FactorProbe(MatrixRef<const T> matrix, GpMethod method)
    : method_(method), probe_(matrix.rows) {
  const CounterRandom random(0, 0);
  for (Index i = 0; i < matrix.rows; ++i) probe_[i] = random.symmetric(i);
  product_ = symmetric_times(matrix, probe_);
  // No entry is negative, so the largest row sum is a norm.
  matrix_norm_ = std::ranges::max(symmetric_times(matrix, LongVector(matrix.rows, 1)));
}

template <class T>
double FactorProbe<T>::residual(MatrixRef<const T> factors,
                                const std::vector<Index>& row_order) const {
  const bool lu = method_ == GpMethod::lu;
  LongVector halfway = diagonal_times(factors, probe_);
  add_triangle(lu ? factors : factors.transposed(), true, probe_, halfway);
  LongVector rebuilt = lu ? halfway : diagonal_times(factors, halfway);
  add_triangle(factors, false, halfway, rebuilt);

  long double difference = 0;
  long double length = 0;
  for (Index i = 0; i < factors.rows; ++i) {
    difference =
        std::hypot(difference, rebuilt[i] - product_[row_order.empty() ? i : row_order[i]]);
    length = std::hypot(length, probe_[i]);
  }
  return static_cast<double>(difference / (matrix_norm_ * length));
}

template class FactorProbe<float>;
template class FactorProbe<double>;

}  // namespace penta::gpr
