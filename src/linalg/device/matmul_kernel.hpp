#pragma once

/// C = A B, one tile of C at a time.

#include <type_traits>

#include "core/blocks.hpp"
#include "linalg/arch/gpu_tensor_split.hpp"
#include "linalg/device/tile_product.hpp"

namespace penta::linalg::gpu {

/// The factorisations of very large matrices subtract a product, Cholesky from the lower triangle.
enum class Into { replace, subtract, subtract_lower };

template <class T>
struct MatmulProblem {
  MatrixRef<const T> a;
  MatrixRef<const T> b_transposed;
  MatrixRef<T> c;
  Access access;

  /// A small C cannot occupy the device, so the depth may be cut into layers. Each layer's product
  /// goes to its own copy of C, `layer_stride` elements after the last.
  int layers;
  Index layer_depth;
  Index layer_stride;

  Into into = Into::replace;
};

template <class Shape>
struct MatmulKernel {
  using T = typename Shape::Element;
  static constexpr bool splits = std::is_same_v<typename Shape::Inner, TensorSplit>;
  using Product = TileProduct<Shape, splits ? Schedule::copies_first : Schedule::barrier_inside>;
  using Scratch = typename Product::Scratch;
  static constexpr int threads = Shape::threads;
  static constexpr int resident = Shape::resident;

  /// Tiles are handed out down the columns of bands this many tiles high. The teams that run
  /// together then cover a square of C, and find each other's slices in the L2 cache.
  static constexpr int band = 1536 / Shape::rows;

  MatmulProblem<T> problem;

  PENTA_DEVICE void operator()(const Team& team) const {
    const auto down = static_cast<int>(blocks_to_cover(problem.c.rows, Shape::rows));
    const auto across = static_cast<int>(blocks_to_cover(problem.c.cols, Shape::cols));
    for (int job = team.index; job < down * across * problem.layers; job += team.count) {
      const int tile = job % (down * across);
      const int band_top = tile / across / band * band;
      const int height = smaller(band, down - band_top);
      const int place = tile - band_top * across;
      multiply_tile(team.afresh(), Index{band_top + place % height} * Shape::rows,
                    Index{place / height} * Shape::cols, job / (down * across));
    }
  }

 private:
  PENTA_DEVICE void multiply_tile(const Team& team, Index row, Index col, int layer) const {
    const Index rows = smaller<Index>(Shape::rows, problem.c.rows - row);
    const Index cols = smaller<Index>(Shape::cols, problem.c.cols - col);
    if (problem.into == Into::subtract_lower && col >= row + rows) return;
    const Index k = layer * problem.layer_depth;
    const Index depth = smaller(problem.layer_depth, problem.a.cols - k);
    const MatrixRef<const T> a = problem.a.block(row, k, rows, depth);
    const MatrixRef<const T> b = problem.b_transposed.block(col, k, cols, depth);
    MatrixRef<T> tile = problem.c.block(row, col, rows, cols);
    tile.data += layer * problem.layer_stride;

    Scratch& scratch = *static_cast<Scratch*>(team.scratch);
    const bool subtract = !splits && problem.into != Into::replace;
    typename Shape::Sums sums;
    if (subtract) Product::start_with_minus(sums, tile.as_const(), scratch, team.thread);
    Product::add(sums, a, b, problem.access, scratch, team.thread);

    const Lane lane(team.thread);
    bool finite = true;
    sums.for_each_pair(lane, [&](int, int, auto& first, auto& second) {
      if (subtract) first = -first, second = -second;
      if constexpr (splits) finite = finite && isfinite(first + second);
    });
    const int warp = team.afresh().warp();
    const int top = Shape::first_row(warp);
    const int left = Shape::first_col(warp);
    if (splits && !in_all_lanes(finite))
      return multiply_plainly(a, b, tile, top, left + team.thread % warp_size);
    const bool on_diagonal = problem.into == Into::subtract_lower && row == col;
    sums.store(tile.block(top, left, rows - top, cols - left), lane,
               on_diagonal ? top - left : Shape::cols);
  }

  /// Splitting turns infinities, and numbers next to overflow, into NaN. A warp that meets one does
  /// its part again, a column for each lane.
  static PENTA_DEVICE void multiply_plainly(MatrixRef<const T> a, MatrixRef<const T> b,
                                            MatrixRef<T> tile, int top, int col) {
    static_assert(!splits || Shape::warp_cols == warp_size);
    if (col >= tile.cols) return;
#pragma unroll 1
    for (int row = top; row < top + Shape::warp_rows && row < tile.rows; ++row) {
      T sum = 0;
#pragma unroll 1
      for (Index k = 0; k < a.cols; ++k) sum += a(row, k) * b(col, k);
      tile(row, col) = sum;
    }
  }
};

}  // namespace penta::linalg::gpu
