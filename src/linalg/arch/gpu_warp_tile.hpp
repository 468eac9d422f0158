#pragma once

/// A matrix spread over the registers of a warp, in the accumulator layout of tensor cores. Every
/// GPU micro-kernel keeps its sums this way, so the epilogues are written once.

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
    return shuffle(value, 4 * quad + other);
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

inline constexpr int widest_copy_bytes = 16;
inline constexpr int sector_bytes = 32;  ///< the unit in which memory is read and written

/// As many neighbours as one instruction can move, or fewer.
template <class T, int Length = widest_copy_bytes / sizeof(T)>
struct alignas(Length * sizeof(T)) Vector {
  static constexpr int length = Length;
  T elements[Length];
};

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

  /// Writes to the top left of `matrix`, which may be smaller than the tile, or empty. Leaves out
  /// the elements that lie more than `diagonals` to the right of the diagonal.
  template <class T>
  PENTA_DEVICE void store(MatrixRef<T> matrix, Lane lane, int diagonals = Cols) {
    for_each_element(
        matrix, lane, diagonals, [](Real sum, T& element) { element = T(sum); },
        [](Real first, Real second, Pair<T>& pair) {
          pair = {T(first), T(second)};
        });
  }

  /// Adds `factor` times the elements that store() would write.
  template <class T>
  PENTA_DEVICE void add(Real factor, MatrixRef<T> matrix, Lane lane, int diagonals) {
    for_each_element(
        matrix, lane, diagonals, [=](Real& sum, T element) { sum += factor * element; },
        [=](Real& first, Real& second, Pair<T> pair) {
          first += factor * pair.first;
          second += factor * pair.second;
        });
  }

 private:
  /// Calls single(sum, element), or both(first, second, pair) where all pairs are whole and
  /// aligned.
  template <class T, class Single, class Both>
  PENTA_DEVICE void for_each_element(MatrixRef<T> matrix, Lane lane, int diagonals, Single single,
                                     Both both) {
    const int rows = static_cast<int>(matrix.rows < Rows ? matrix.rows : Rows);
    const int cols = static_cast<int>(matrix.cols < Cols ? matrix.cols : Cols);
    if (rows == Rows && cols == Cols && diagonals >= Cols &&
        has_aligned_rows(matrix, sizeof(Pair<T>))) {
      for_each_pair(lane, [&](int row, int col, Real& first, Real& second) {
        both(first, second, pair_at(matrix.data + row * matrix.row_stride + col));
      });
      return;
    }
    T* const mine = &matrix(lane.quad, 2 * lane.place);
    for_each_pair(lane, [&](int row, int col, Real& first, Real& second) {
      T* const element =
          mine + (row - lane.quad) * matrix.row_stride + (col - 2 * lane.place) * matrix.col_stride;
      const int end = row < rows ? min(cols, row + diagonals + 1) : 0;
      if (col < end) single(first, element[0]);
      if (col + 1 < end) single(second, element[matrix.col_stride]);
    });
  }
};

}  // namespace penta::linalg::gpu
