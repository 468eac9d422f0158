#pragma once

/// C = A B, one tile of C at a time.

#include "core/blocks.hpp"
#include "linalg/device/tile_product.hpp"

namespace penta::linalg::gpu {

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
};

template <class Shape>
struct MatmulKernel {
  using T = typename Shape::Element;
  using Scratch = typename TileProduct<Shape>::Scratch;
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
    const Index k = layer * problem.layer_depth;
    const Index depth = smaller(problem.layer_depth, problem.a.cols - k);

    typename Shape::Sums sums;
    TileProduct<Shape>::add(sums, problem.a.block(row, k, rows, depth),
                            problem.b_transposed.block(col, k, cols, depth), problem.access,
                            *static_cast<Scratch*>(team.scratch), team.thread);

    MatrixRef<T> tile = problem.c.block(row, col, rows, cols);
    tile.data += layer * problem.layer_stride;
    sums.store(Shape::part_of(tile, team.warp()), Lane(team.thread));
  }
};

}  // namespace penta::linalg::gpu
