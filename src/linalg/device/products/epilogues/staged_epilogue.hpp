#pragma once

/// The epilogue for a C whose rows do not start on a sector, the 32 bytes in which memory is
/// written. In the accumulators' layout nearly every store would then fill only part of a sector.
/// So a warp passes its sums through scratch, eight rows at a time, and stores whole rows.

#include "linalg/device/products/matmul_jobs.hpp"

namespace penta::linalg::gpu {

template <class Real>
struct StagedEpilogue {
  static constexpr int sector_bytes = 32;
  static constexpr int rows = 8;

  /// One warp's. The padding keeps the stores of its quads in different banks.
  struct Scratch {
    alignas(widest_copy_bytes) Real sums[rows][warp_size + 8];
  };

  template <class T>
  static PENTA_DEVICE bool suits(const MatrixRef<T>& c) {
    return c.col_stride == 1 && !has_aligned_rows(c, sector_bytes);
  }

  /// Gives the same bits as MatmulProblem::store().
  template <class T, int Rows>
  static PENTA_DEVICE void store(const MatmulProblem<T>& tile,
                                 const WarpTile<Real, Rows, warp_size>& sums, int top, int left,
                                 Lane lane, int thread, Scratch& scratch) {
    const int col = left + thread % warp_size;
    const int first_row = static_cast<int>(larger<Index>(col - tile.diagonals, 0));
    const int end_row = col < tile.c.cols ? static_cast<int>(tile.c.rows) : 0;
    T* next = in_global_memory(&tile.c(top, col));
#pragma unroll
    for (int i = 0; i < Rows / rows; ++i, next += rows * tile.c.row_stride) {
      const auto wanted = [&](int r) {
        return top + rows * i + r >= first_row && top + rows * i + r < end_row;
      };
      sync_warp();
#pragma unroll
      for (int j = 0; j < warp_size / 8; ++j) {
        const Real* const pair = &sums.block[i / 2][j][i % 2 * 2];
        pair_at(&scratch.sums[lane.quad][8 * j + 2 * lane.place]) = {pair[0] * tile.alpha,
                                                                     pair[1] * tile.alpha};
      }
      sync_warp();
      Real column[rows];
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        column[r] = scratch.sums[r][thread % warp_size];
        if (tile.beta != 0 && wanted(r)) column[r] += Real{tile.beta} * next[r * tile.c.row_stride];
      }
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        if (wanted(r)) next[r * tile.c.row_stride] = static_cast<T>(column[r]);
      }
    }
  }
};

}  // namespace penta::linalg::gpu
