#pragma once

#include "core/blocks.hpp"
#include "linalg/arch/gpu_warp_tile.hpp"
#include "linalg/device/parameters.hpp"

namespace penta::linalg::gpu {

/// A micro-kernel with one of the tiles of the parameter table.
template <class Micro, TileKind Kind>
struct TileShape {
  using MicroKernel = Micro;
  using Element = typename MicroKernel::Element;
  using Real = typename MicroKernel::Real;

  static constexpr TileKind kind = Kind;
  static constexpr TileSizes sizes = parameters<Element>.tile(Kind);
  static constexpr int rows = sizes.rows;
  static constexpr int cols = sizes.cols;
  static constexpr int warp_rows = sizes.warp_rows;
  static constexpr int warp_cols = sizes.warp_cols;
  static constexpr int depth = sizes.depth;
  static constexpr int stages = sizes.stages;
  static constexpr int teams_per_sm = sizes.teams_per_sm;
  static constexpr Schedule matmul_schedule = sizes.matmul_schedule;
  static constexpr Schedule factor_schedule = sizes.factor_schedule;

  static constexpr int warps_across = cols / warp_cols;
  static constexpr int threads = rows / warp_rows * warps_across * warp_size;

  using Accumulators = WarpTile<Real, warp_rows, warp_cols>;
  static constexpr bool fills_registers = warp_rows * warp_cols > 32 * 32;

  static PENTA_DEVICE int first_row(int warp) { return warp / warps_across * warp_rows; }
  static PENTA_DEVICE int first_col(int warp) { return warp % warps_across * warp_cols; }
};

template <class Shape>
Index tiles_covering(Index rows, Index cols) {
  return blocks_to_cover(rows, Shape::rows) * blocks_to_cover(cols, Shape::cols);
}

}  // namespace penta::linalg::gpu
