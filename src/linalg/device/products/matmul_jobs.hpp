#pragma once

/// A product, and how it is cut into jobs for teams.

#include <penta/matrix_ref.hpp>

#include "core/blocks.hpp"
#include "linalg/device/team_context.hpp"

namespace penta::linalg::gpu {

inline constexpr Index all_diagonals = Index{1} << 62;

struct ProductSize {
  Index rows;
  Index cols;
  Index depth;
  bool triangle = false;  ///< C is square, and only its lower triangle is wanted
};

/// C = alpha A B + beta C. With beta = 0, C is not read.
template <class T>
struct MatmulProblem {
  MatrixRef<const T> a;
  MatrixRef<const T> b_transposed;
  MatrixRef<T> c;
  T alpha = 1;
  T beta = 0;
  /// Elements further to the right of the diagonal are left alone: 0 gives the lower triangle.
  Index diagonals = all_diagonals;

  [[nodiscard]] constexpr Index depth() const { return a.cols; }
  [[nodiscard]] constexpr bool empty() const { return diagonals <= -c.rows; }
  [[nodiscard]] constexpr ProductSize size() const {
    return {c.rows, c.cols, depth(), diagonals == 0 && c.rows == c.cols};
  }

  /// The same for a block of C, cut off at C's edges. A and Bᵀ may have rows of padding beyond.
  [[nodiscard]] __host__ PENTA_DEVICE MatmulProblem block(Index row, Index col, Index rows,
                                                          Index cols) const {
    return {a.block(row, 0, smaller(rows, a.rows - row), depth()),
            b_transposed.block(col, 0, smaller(cols, b_transposed.rows - col), depth()),
            c.block(row, col, smaller(rows, c.rows - row), smaller(cols, c.cols - col)),
            alpha,
            beta,
            diagonals + row - col};
  }

  /// The same with only `count` terms of each sum, or as many as are left from `first` on.
  [[nodiscard]] __host__ PENTA_DEVICE MatmulProblem depth_range(Index first, Index count) const {
    count = smaller(count, depth() - first);
    return {a.block(0, first, a.rows, count),
            b_transposed.block(0, first, b_transposed.rows, count),
            c,
            alpha,
            beta,
            diagonals};
  }

  /// The new value of an element of C, given its element of A B.
  [[nodiscard]] PENTA_DEVICE T result(Index row, Index col, double sum) const {
    return static_cast<T>(beta == 0 ? alpha * sum : alpha * sum + double{beta} * c(row, col));
  }

  [[nodiscard]] PENTA_DEVICE bool wants(int row, int col) const {
    return row < c.rows && col < c.cols && col - row <= diagonals;
  }

  /// The epilogue: stores a warp's part of A B, which starts at (top, left). C must be no larger
  /// than a tile. `write(part of C, its diagonals)` does the stores.
  template <class Accumulators, class Lane, class Write>
  PENTA_DEVICE void store(Accumulators& sums, int top, int left, Lane lane, Write write) const {
    MatrixRef<T> part = c.block(top, left, c.rows - top, c.cols - left);
    part.data = in_global_memory(part.data);
    constexpr Index beyond_any_tile = 1024;
    const int limit = static_cast<int>(smaller(diagonals, beyond_any_tile)) + top - left;
    if (alpha != 1) {
      sums.for_each_pair(lane, [&](int, int, auto& first, auto& second) {
        first *= alpha;
        second *= alpha;
      });
    }
    if (beta != 0) sums.add(beta, part, lane, limit);
    write(part, limit);
  }

  template <class Accumulators, class Lane>
  PENTA_DEVICE void store(Accumulators& sums, int top, int left, Lane lane) const {
    store(sums, top, left, lane,
          [&](MatrixRef<T> part, int limit) { sums.store(part, lane, limit); });
  }
};

/// The rasterisation order, which numbers the tiles of C down the columns of bands. The teams that
/// run together then cover a square of C, and find each other's slices in the L2 cache.
struct TileGrid {
  int tile_rows;
  int tile_cols;
  int down;
  int across;
  int band;             ///< its height in tiles
  int folded_down = 0;  ///< the rows of tiles in a triangle, or 0 for all of C

  TileGrid(Index rows, Index cols, int tile_rows, int tile_cols)
      : tile_rows(tile_rows),
        tile_cols(tile_cols),
        down(static_cast<int>(blocks_to_cover(rows, tile_rows))),
        across(static_cast<int>(blocks_to_cover(cols, tile_cols))),
        band(1536 / tile_rows) {}

  /// Only the tiles that `size` needs. Those of a triangle are folded into a rectangle: each of
  /// its rows is a long row of the triangle, and then a short one backwards.
  TileGrid(ProductSize size, int tile_rows, int tile_cols)
      : TileGrid(size.rows, size.cols, tile_rows, tile_cols) {
    if (!size.triangle) return;
    folded_down = down;
    across = (down | 1) * (tile_rows / tile_cols);
    down = (down + 1) / 2;
  }

  struct Corner {
    Index row;
    Index col;
  };

  [[nodiscard]] constexpr int count() const { return down * across; }
  [[nodiscard]] constexpr int tile_size() const { return tile_rows * tile_cols; }

  [[nodiscard]] __host__ PENTA_DEVICE Corner corner_of(int tile) const {
    const int band_top = tile / (across * band) * band;
    const int height = smaller(band, down - band_top);
    const int place = tile - band_top * across;
    const int row = band_top + place % height;
    const int col = place / height;
    if (folded_down == 0) return {Index{row} * tile_rows, Index{col} * tile_cols};
    const Corner in_long_row{Index{folded_down - 1 - row} * tile_rows, Index{col} * tile_cols};
    if (in_long_row.col < in_long_row.row + tile_rows) return in_long_row;
    return {Index{row - folded_down % 2} * tile_rows, Index{across - 1 - col} * tile_cols};
  }

  template <class T>
  [[nodiscard]] PENTA_DEVICE MatmulProblem<T> tile_of(const MatmulProblem<T>& problem,
                                                      int tile) const {
    const Corner corner = corner_of(tile);
    return problem.block(corner.row, corner.col, tile_rows, tile_cols);
  }
};

/// Limits a launch to the blocks of C that an earlier kernel has marked. Every tile of a native
/// kernel lies within one block.
struct TileMask {
  static constexpr int edge = 128;

  int* marks = nullptr;
  int across = 0;

  template <class T>
  static TileGrid grid_over(MatrixRef<T> c) {
    return {c.rows, c.cols, edge, edge};
  }

  [[nodiscard]] PENTA_DEVICE int& at(TileGrid::Corner corner) const {
    return marks[corner.row / edge * across + corner.col / edge];
  }
};

/// The first `whole` tiles are a job each. The others would be too few to occupy the device, so
/// their depth is split into `count` parts. Each part is a job, which writes a tile of partial
/// sums.
struct SplitK {
  int whole;
  int count = 1;
  Index depth = 0;

  [[nodiscard]] constexpr int jobs(int tiles) const { return whole + (tiles - whole) * count; }
};

template <class T>
struct MatmulJobs {
  MatmulProblem<T> problem;
  TileGrid grid;
  SplitK split_k;
  T* partial_sums = nullptr;

  [[nodiscard]] constexpr int count() const { return split_k.jobs(grid.count()); }
  [[nodiscard]] constexpr int split_tiles() const { return grid.count() - split_k.whole; }
  [[nodiscard]] constexpr int split_elements() const { return split_tiles() * grid.tile_size(); }

  [[nodiscard]] PENTA_DEVICE MatmulProblem<T> operator[](int job) const {
    if (job < split_k.whole) return grid.tile_of(problem, job);
    const int slot = job - split_k.whole;
    MatmulProblem<T> part = grid.tile_of(problem, split_k.whole + slot % split_tiles())
                                .depth_range(slot / split_tiles() * split_k.depth, split_k.depth);
    part.c = {partial_sums + Index{slot} * grid.tile_size(), part.c.rows, part.c.cols,
              grid.tile_cols, 1};
    part.alpha = 1;
    part.beta = 0;
    return part;
  }
};

}  // namespace penta::linalg::gpu
