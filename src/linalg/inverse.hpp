#pragma once

/// A⁻¹ = Xᵀ X with X = L⁻¹, in place and in one sweep down the matrix, on either engine.
///
/// Forward substitution on L X = I finishes one block row R of X a step. R is then taken out of the
/// rows below it, and Rᵀ R is added to the inverse, which grows in the rows above:
///
///   R                  = L(block, block)⁻¹ [A(block, before), I]
///   A(below, so far)  -= L(below, block) R
///   A(so far, so far) += Rᵀ R                                       the lower triangle only
///
/// Nearly all of the 2n³/3 flops are in the two products. A GPU may emulate them with a normwise
/// error bound, which is no more than the factor's own error adds. The diagonal D of X could be far
/// larger than the rest of R, and set those norms. So the terms with D are written first, and the
/// products add only the others.

#include <algorithm>

#include "core/blocks.hpp"
#include "linalg/elementwise.hpp"
#include "linalg/engine_for.hpp"

namespace penta::linalg {

/// The right-hand sides [A(block, before), I].
template <class T>
struct StartRow {
  MatrixRef<T> of_a;
  MatrixRef<T> row;

  KOKKOS_FUNCTION void operator()(Index i, Index j) const {
    const Index before = row.cols - row.rows;
    row(i, j) = j < before ? of_a(i, j) : j - before == i ? 1 : 0;
  }
};

/// A(block, so far) = D R.
template <class T>
struct WriteRow {
  MatrixRef<T> of_a;
  MatrixRef<T> row;

  KOKKOS_FUNCTION void operator()(Index i, Index j) const {
    const Index diagonal = row.cols - row.rows + i;
    if (j <= diagonal) of_a(i, j) = row(i, diagonal) * row(i, j);
  }
};

/// Moves L(below, block) to the workspace, and leaves -L(below, block) D in its place.
template <class T>
struct MoveColumn {
  MatrixRef<T> of_a;
  MatrixRef<T> column;
  MatrixRef<T> d;

  KOKKOS_FUNCTION void operator()(Index i, Index j) const {
    column(i, j) = of_a(i, j);
    of_a(i, j) = -of_a(i, j) * d(j, 0);
  }
};

/// Allocates n numbers for each column of a block. Deeper products are faster, but each step also
/// multiplies the zeros of one diagonal block. Emulated ones gain more from their depth, and get it
/// if the GPU has the memory.
template <class Exec, class T>
Array<T*, Exec> inverse_workspace(const Exec& exec, Index n, const Tuning& tuning) {
  const auto of_width = [n](Index block) {
    return allocate_workspace<T, Exec>("penta::linalg::inverse_workspace", n * block);
  };
  constexpr Index unit = is_host<Exec> ? 48 : 128;
  const Index usual = std::min({blocks_to_cover(n, unit * (is_host<Exec> ? 12 : 16)) * unit,
                                (is_host<Exec> ? 4 : 6) * unit, n});
  constexpr Index least_emulated_order = 8192;
  const Index deep = std::min(blocks_to_cover(n, 16 * unit) * 2 * unit, 16 * unit);
  if (n < least_emulated_order ||
      engine<Exec, T>().matmul_shape(exec, n / 2, n / 2, deep, tuning).method ==
          ProductMethod::native) {
    return of_width(usual);
  }
  try {
    return of_width(deep);
  } catch (const ResourceError&) {
    return of_width(usual);
  }
}

template <class Exec, class T>
void invert_from_factor(const Exec& exec, MatrixRef<T> a, const Tuning& tuning) {
  const Engine<Exec, T>& steps = engine<Exec, T>();
  const Index n = a.rows;
  const auto memory = inverse_workspace<Exec, T>(exec, n, tuning);
  const Index block = static_cast<Index>(memory.size()) / n;

  for (Index first = 0; first < n; first += block) {
    const Index size = std::min(block, n - first);
    const Index end = first + size;
    const Index below = n - end;
    // The workspace holds R, and then L(below, block). A CPU solves faster for contiguous columns.
    const MatrixRef<T> workspace{memory.data(), n, size, block, 1};
    const MatrixRef<T> row = is_host<Exec> ? workspace.block(0, 0, end, size).transposed()
                                           : MatrixRef<T>{memory.data(), size, end, end, 1};
    const MatrixRef<T> column = workspace.block(end, 0, below, size);
    const MatrixRef<T> d = diagonal_of(row.block(0, first, size, size));
    const MatrixRef<T> row_of_a = a.block(first, 0, size, end);
    const MatrixRef<T> column_of_a = a.block(end, first, below, size);

    for_each_element("penta::linalg::inverse::start_row", exec, row_of_a,
                     StartRow<T>{row_of_a, row});
    steps.solve(exec, {.matrix = a.block(first, first, size, size).as_const()}, row, tuning);
    for_each_element("penta::linalg::inverse::write_row", exec, row_of_a,
                     WriteRow<T>{row_of_a, row});
    for_each_element("penta::linalg::inverse::move_column", exec, column_of_a,
                     MoveColumn<T>{column_of_a, column, d});
    scale(exec, T{0}, d, Part::all);

    if (below > 0) {
      steps.matmul(exec, column.as_const(), row.as_const(), a.block(end, 0, below, end),
                   {-1, 1, ErrorBound::normwise}, Part::all, tuning);
    }
    steps.matmul(exec, row.transposed().as_const(), row.as_const(), a.block(0, 0, end, end),
                 {1, 1, ErrorBound::normwise}, Part::lower, tuning);
  }
  exec.fence();
}

}  // namespace penta::linalg
