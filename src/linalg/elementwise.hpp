#pragma once

/// Passes over a matrix that take O(n²) time, in plain Kokkos for every back end.

#include <cstdlib>

#include "core/blocks.hpp"
#include "core/kokkos.hpp"
#include "linalg/engine.hpp"

namespace penta::linalg {

/// Whether one core passes over the matrix in the few microseconds that others take to wake.
template <class T>
constexpr bool is_small(MatrixRef<T> matrix) {
  return matrix.rows * matrix.cols <= 4096;
}

/// One index takes `Length` neighbours along the direction in which the elements are closer.
template <int Length, class Visit>
struct VisitElements {
  Visit visit;
  bool by_rows;
  Index line_length;

  KOKKOS_FUNCTION void operator()(Index index) const {
    const Index pieces = blocks_to_cover(line_length, Length);
    const Index line = index / pieces;
    const Index first = index % pieces * Length;
    for (Index k = first; k < first + Length && k < line_length; ++k) {
      visit(by_rows ? line : k, by_rows ? k : line);
    }
  }
};

/// Calls visit(i, j) for each element of `matrix`, in an order that suits its layout.
template <class Exec, class T, class Visit>
void for_each_element(const char* label, const Exec& exec, MatrixRef<T> matrix, Visit visit) {
  constexpr int length = is_host<Exec> ? 256 : 1;
  const bool by_rows = std::abs(matrix.col_stride) <= std::abs(matrix.row_stride);
  const Index lines = by_rows ? matrix.rows : matrix.cols;
  const Index line_length = by_rows ? matrix.cols : matrix.rows;
  const Index count = lines * blocks_to_cover(line_length, length);
  serial_if(is_small(matrix), exec, [&]<class On>(const On& on) {
    Kokkos::parallel_for(label, Range<On>(on, 0, count),
                         VisitElements<length, Visit>{visit, by_rows, line_length});
  });
}

template <class T>
struct ScaleElement {
  T factor;
  MatrixRef<T> matrix;
  Part part;

  KOKKOS_FUNCTION void operator()(Index i, Index j) const {
    if (part == Part::all || j <= i) matrix(i, j) = factor == 0 ? 0 : factor * matrix(i, j);
  }
};

/// Scales all of `matrix`, or its lower triangle. A factor of 0 also clears NaN.
template <class Exec, class T>
void scale(const Exec& exec, T factor, MatrixRef<T> matrix, Part part) {
  if (factor == 1) return;
  for_each_element("penta::linalg::scale", exec, matrix, ScaleElement<T>{factor, matrix, part});
}

}  // namespace penta::linalg
