/// Solves with a diagonal block. It substitutes, and never inverts the block: an inverse would be
/// a plain product, but its residual grows with the block's condition number.

#include <algorithm>
#include <array>

#include "linalg/host/worker.hpp"

namespace penta::linalg::cpu {

/// Each micro-panel of right-hand sides is packed, so that a vector's lanes are independent
/// systems. All but a tile_rows-wide band along the diagonal is then the ordinary micro-kernel.
template <class T>
void solve_block(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b) {
  const Kernels<T>& kernels = worker.kernels;
  const Index n = b.rows;
  const Index tile_cols = kernels.tile_cols;

  const MatrixRef<T> lower{worker.block, n, n, worker.blocking.panel + Worker<T>::line, 1};
  const MatrixRef<const T> source = as_lower(triangle);
  for (Index i = 0; i < n; i += grain) {
    const Index rows = std::min(grain, n - i);
    kernels.copy(source.block(i, 0, rows, i + rows), lower.block(i, 0, rows, i + rows));
  }
  std::array<T, max_panel> reciprocals;
  for (Index i = 0; i < n; ++i) reciprocals[i] = triangle.unit_diagonal ? 1 : 1 / lower(i, i);

  const MatrixRef<T> micro_panel{worker.strip, n, tile_cols, tile_cols, 1};
  const MatrixRef<T> in_order = triangle.lower ? micro_panel : reverse_rows(micro_panel);
  TileProduct<T> tile{.a_stride = lower.row_stride,
                      .b = micro_panel.data,
                      .c_stride = tile_cols,
                      .update = Update<T>::subtract()};
  tile.ahead.fill(lower.data);
  for (Index j = 0; j < b.cols; j += tile_cols) {
    const MatrixRef<T> columns = b.block(0, j, n, std::min(tile_cols, b.cols - j));
    const auto multiply_tile = kernels.multiply[blocks_to_cover(columns.cols, kernels.lanes) - 1];
    pack_micro_panel(kernels, columns.as_const(), in_order);
    for (Index i = 0; i < n; i += kernels.tile_rows) {
      tile.a = &lower(i, 0);
      tile.c = &micro_panel(i, 0);
      tile.rows = std::min(kernels.tile_rows, n - i);
      tile.depth = i;
      if (i > 0) multiply_tile(tile);
      kernels.substitute(lower.block(i, i, tile.rows, tile.rows).as_const(), &reciprocals[i],
                         tile.c);
    }
    kernels.copy(in_order.block(0, 0, n, columns.cols).as_const(), columns);
  }
}

template <class T>
void solve_block_vector(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b) {
  constexpr Index band = 16;
  const Index n = b.rows;
  const MatrixRef<const T> lower = as_lower(triangle);
  const MatrixRef<T> x = triangle.lower ? b : reverse_rows(b);
  for (Index done = 0; done < n; done += band) {
    const Index rows = std::min(band, n - done);
    if (done > 0) {
      const Index first = triangle.lower ? done : n - done - rows;
      const Index solved = triangle.lower ? 0 : n - done;
      multiply_vector(worker, {{triangle.matrix.block(first, solved, rows, done),
                                b.block(solved, 0, done, 1).as_const()},
                               b.block(first, 0, rows, 1),
                               Update<T>::subtract()});
    }
    for (Index i = done; i < done + rows; ++i) {
      T rest = x(i, 0);
      for (Index k = done; k < i; ++k) rest -= lower(i, k) * x(k, 0);
      x(i, 0) = triangle.unit_diagonal ? rest : rest / lower(i, i);
    }
  }
}

template void solve_block(const Worker<float>&, Triangular<float>, MatrixRef<float>);
template void solve_block(const Worker<double>&, Triangular<double>, MatrixRef<double>);
template void solve_block_vector(const Worker<float>&, Triangular<float>, MatrixRef<float>);
template void solve_block_vector(const Worker<double>&, Triangular<double>, MatrixRef<double>);

}  // namespace penta::linalg::cpu
