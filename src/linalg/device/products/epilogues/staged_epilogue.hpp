#pragma once

/// The epilogue for a C whose rows do not start on a sector. In the accumulators' layout nearly
/// every store would then fill only part of one. So a warp passes its sums through scratch, eight
/// rows at a time, and stores whole rows.

#include "linalg/arch/gpu_warp_tile.hpp"
#include "linalg/device/team_context.hpp"

namespace penta::linalg::gpu {

template <class T>
__host__ PENTA_DEVICE bool needs_staging(const MatrixRef<T>& c) {
  return c.col_stride == 1 && !has_aligned_rows(c, sector_bytes);
}

template <class T>
struct StagedEpilogue {
  static constexpr int rows = 8;

  /// One warp's. The padding keeps the stores of its quads in different banks.
  struct Scratch {
    alignas(widest_copy_bytes) T elements[rows][warp_size + 8];
  };

  /// Writes what WarpTile::store() would.
  template <class Real, int Rows>
  static PENTA_DEVICE void store(const WarpTile<Real, Rows, warp_size>& sums, MatrixRef<T> matrix,
                                 int diagonals, Lane lane, int col, Scratch& scratch) {
    const int first = larger(col - diagonals, 0);
    const int end = col < matrix.cols ? static_cast<int>(matrix.rows) : 0;
    const unsigned wanted = larger(end - first, 0);
    T* next = matrix.data + col;
#pragma unroll
    for (int i = 0; i < Rows / rows; ++i) {
      sync_warp();
#pragma unroll
      for (int j = 0; j < warp_size / 8; ++j) {
        const Real* const pair = &sums.block[i / 2][j][i % 2 * 2];
        pair_at(&scratch.elements[lane.quad][8 * j + 2 * lane.place]) = {T(pair[0]), T(pair[1])};
      }
      sync_warp();
#pragma unroll
      for (int r = 0; r < rows; ++r, next += matrix.row_stride) {
        const T element = scratch.elements[r][col];
        if (static_cast<unsigned>(rows * i + r - first) < wanted) *next = element;
      }
    }
  }
};

}  // namespace penta::linalg::gpu
