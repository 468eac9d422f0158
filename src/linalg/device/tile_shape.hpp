#pragma once

#include "core/blocks.hpp"
#include "linalg/arch/gpu_warp_tile.hpp"

namespace penta::linalg::gpu {

/// Three ways to write the same main loop. The compiler interleaves each differently, which is
/// worth up to a tenth of the speed, so every shape names the ones that measured best for it.
enum class Schedule {
  barrier_inside,  ///< the loop's body starts at a slice's second step
  barrier_last,    ///< it starts at the first
  copies_first,    ///< so does this one, and starts the next copies before anything else
};

struct TileSizes {
  int rows;  ///< of the result that a team holds in registers
  int cols;
  int warp_rows;  ///< of one warp's part of it
  int warp_cols;
  int depth;     ///< of the slices of A and B that pass through scratch
  int stages;    ///< slices in scratch at once: one is multiplied while the others arrive
  int resident;  ///< teams that a multiprocessor should hold, which limits their registers
  Schedule matmul_schedule = Schedule::barrier_inside;
  Schedule factor_schedule = Schedule::barrier_last;

  // What matmul's choice of a shape goes by, as measured on an H100.
  double speed = 1;  ///< of the main loop, over the FP64 tensor cores' peak
  int overhead = 0;  ///< the depth that takes as long as starting and storing a tile
};

/// An inner kernel with the sizes that suit it. `Sizes::value` is a TileSizes.
template <class InnerKernel, class Sizes>
struct TileShape {
  using Inner = InnerKernel;
  using Element = typename Inner::Element;
  using Real = typename Inner::Real;

  static constexpr int rows = Sizes::value.rows;
  static constexpr int cols = Sizes::value.cols;
  static constexpr int warp_rows = Sizes::value.warp_rows;
  static constexpr int warp_cols = Sizes::value.warp_cols;
  static constexpr int depth = Sizes::value.depth;
  static constexpr int stages = Sizes::value.stages;
  static constexpr int resident = Sizes::value.resident;
  static constexpr Schedule matmul_schedule = Sizes::value.matmul_schedule;
  static constexpr Schedule factor_schedule = Sizes::value.factor_schedule;
  static constexpr double speed = Sizes::value.speed;
  static constexpr int overhead = Sizes::value.overhead;

  static constexpr int warps_across = cols / warp_cols;
  static constexpr int threads = rows / warp_rows * warps_across * warp_size;

  using Sums = WarpTile<Real, warp_rows, warp_cols>;

  static PENTA_DEVICE int first_row(int warp) { return warp / warps_across * warp_rows; }
  static PENTA_DEVICE int first_col(int warp) { return warp % warps_across * warp_cols; }
};

template <class Shape>
Index tiles_covering(Index rows, Index cols) {
  return blocks_to_cover(rows, Shape::rows) * blocks_to_cover(cols, Shape::cols);
}

}  // namespace penta::linalg::gpu
