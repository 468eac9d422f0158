#pragma once

/// A matrix spread over the registers of a warp, as tensor cores want it. Every GPU inner kernel
/// keeps its sums this way, so all that surrounds them is written once.

#include <cstdint>

#include <penta/matrix_ref.hpp>

#include "linalg/arch/gpu_instructions.hpp"

namespace penta::linalg::gpu {

/// A warp is eight quads of four lanes. A quad shares rows, and its lanes split the columns.
struct Lane {
  int quad;
  int place;

  PENTA_DEVICE explicit Lane(unsigned thread) : quad(thread % warp_size / 4), place(thread % 4) {}

  /// The value that the lane at `other` place in this quad holds.
  template <class T>
  PENTA_DEVICE T from_place(T value, int other) const {
    return from_lane(value, 4 * quad + other);
  }
};

/// Two neighbours in a row, moved by one instruction.
template <class T>
struct alignas(2 * sizeof(T)) Pair {
  T first;
  T second;
};

template <class T>
PENTA_DEVICE Pair<T>& pair_at(T* first) {
  return *reinterpret_cast<Pair<T>*>(first);
}

template <class T>
PENTA_DEVICE Pair<T> pair_at(const T* first) {
  return *reinterpret_cast<const Pair<T>*>(first);
}

/// Whether the rows are contiguous, and each starts on a multiple of `bytes`.
template <class T>
__host__ PENTA_DEVICE bool has_aligned_rows(const MatrixRef<T>& matrix, unsigned bytes) {
  const auto starts = reinterpret_cast<std::uintptr_t>(matrix.data) |
                      static_cast<std::uintptr_t>(matrix.row_stride) * sizeof(T);
  return matrix.col_stride == 1 && starts % bytes == 0;
}

/// Blocks of 16 x 8. Of each, a lane holds a pair in row `quad` and the pair eight rows below.
template <class Real, int Rows, int Cols>
struct WarpTile {
  static constexpr int blocks_down = Rows / 16;
  static constexpr int blocks_across = Cols / 8;

  Real block[blocks_down][blocks_across][4] = {};

  /// Calls visit(row, column of the first, first, second) on this lane's pairs.
  template <class Visit>
  PENTA_DEVICE void for_each_pair(Lane lane, Visit visit) {
#pragma unroll
    for (int i = 0; i < 2 * blocks_down; ++i) {
#pragma unroll
      for (int j = 0; j < blocks_across; ++j) {
        Real* pair = &block[i / 2][j][i % 2 * 2];
        visit(8 * i + lane.quad, 8 * j + 2 * lane.place, pair[0], pair[1]);
      }
    }
  }

  /// Reads the top left of `matrix`, which may be smaller than the tile, or empty.
  template <class T>
  PENTA_DEVICE void load(MatrixRef<T> matrix, Lane lane) {
    if (moves_in_pairs(matrix)) {
      for_each_pair(lane, [&](int row, int col, Real& first, Real& second) {
        const Pair<T> pair = pair_at(matrix.data + row * matrix.row_stride + col);
        first = pair.first;
        second = pair.second;
      });
    } else {
      for_each_inside(matrix, lane, [](Real& mine, T& theirs) { mine = theirs; });
    }
  }

  template <class T>
  PENTA_DEVICE void store(MatrixRef<T> matrix, Lane lane) {
    if (moves_in_pairs(matrix)) {
      for_each_pair(lane, [&](int row, int col, Real first, Real second) {
        pair_at(matrix.data + row * matrix.row_stride + col) = {T(first), T(second)};
      });
    } else {
      for_each_inside(matrix, lane, [](Real& mine, T& theirs) { theirs = T(mine); });
    }
  }

 private:
  template <class T>
  static PENTA_DEVICE bool moves_in_pairs(const MatrixRef<T>& matrix) {
    return matrix.rows >= Rows && matrix.cols >= Cols && has_aligned_rows(matrix, sizeof(Pair<T>));
  }

  template <class T, class Move>
  PENTA_DEVICE void for_each_inside(MatrixRef<T> matrix, Lane lane, Move move) {
    const int rows = static_cast<int>(matrix.rows < Rows ? matrix.rows : Rows);
    const int cols = static_cast<int>(matrix.cols < Cols ? matrix.cols : Cols);
    T* const mine = &matrix(lane.quad, 2 * lane.place);
    for_each_pair(lane, [&](int row, int col, Real& first, Real& second) {
      T* const element =
          mine + (row - lane.quad) * matrix.row_stride + (col - 2 * lane.place) * matrix.col_stride;
      if (row < rows && col < cols) move(first, element[0]);
      if (row < rows && col + 1 < cols) move(second, element[matrix.col_stride]);
    });
  }
};

}  // namespace penta::linalg::gpu
