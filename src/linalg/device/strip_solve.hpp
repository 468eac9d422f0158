#pragma once

/// X Tᵀ = C for one tile, where T is lower triangular. The rows of X are independent, so each warp
/// takes a strip of 16 in its registers and needs no barrier. It goes from left to right, eight
/// columns at a time: substitute within them, then eliminate them from the rest of the strip.
/// Multiplying by an inverse of T would be simpler, but loses digits on ill-conditioned matrices.

#include "linalg/arch/gpu_warp_tile.hpp"
#include "linalg/device/slice_loader.hpp"

namespace penta::linalg::gpu {

template <class Shape>
class StripSolve {
  using T = typename Shape::Element;
  using Real = typename Shape::Real;
  using Copy = Copier<Shape::Inner::copies_async>;
  static constexpr int edge = Shape::rows;

 public:
  static constexpr int strip_rows = 16;
  using Strip = WarpTile<Real, strip_rows, edge>;
  static_assert(Shape::threads / warp_size * strip_rows == edge);

  struct Scratch {
    alignas(widest_copy_bytes) T below[edge][edge + 8];  ///< T below its diagonal
    alignas(widest_copy_bytes) Real reciprocal[edge];    ///< of its diagonal
  };

  /// The whole team brings T into scratch, which must be free.
  static PENTA_DEVICE void load(MatrixRef<const T> triangle, bool unit_diagonal, Scratch& scratch,
                                int thread) {
    constexpr int across = 16;
    constexpr int down = Shape::threads / across;
    const PatchPlace<down, across> place(thread, triangle);
    const int size = static_cast<int>(triangle.rows);
    const T diagonal = thread < size && !unit_diagonal ? triangle(thread, thread) : T{1};
#pragma unroll 1
    for (int top = 0; top < edge; top += down) {
      const int row = top + place.row;
      const T* source = &triangle(row, place.col);
#pragma unroll
      for (int left = 0; left < edge; left += across) {
        const int col = left + place.col;
        if (left < top + down) {
          Copy::template copy<1>(&scratch.below[row][col], source, col < row && row < size);
        }
        source += across * triangle.col_stride;
      }
    }
    Copy::close_group();
    if (thread < edge) scratch.reciprocal[thread] = 1 / Real{diagonal};
    Copy::template await_groups<0>();
    barrier();
  }

  static PENTA_DEVICE void solve(Strip& strip, const Scratch& scratch, Lane lane) {
#pragma unroll
    for (int done = 0; done < Strip::blocks_across; ++done) {
      substitute(strip.block[0][done], 8 * done, scratch, lane);
      const typename Shape::Inner::Eliminator solved(strip.block[0][done], lane);
#pragma unroll
      for (int later = done + 1; later < Strip::blocks_across; ++later) {
        solved.subtract_from(strip.block[0][later], [&](int row, int k) {
          return pair_at(&scratch.below[8 * later + row][8 * done + k]);
        });
      }
    }
  }

 private:
  /// Solves the eight columns from `first` on. The lanes of a quad have two each, and take turns.
  static PENTA_DEVICE void substitute(Real (&x)[4], int first, const Scratch& scratch, Lane lane) {
    const int mine = first + 2 * lane.place;
    const Pair<Real> reciprocal = pair_at(&scratch.reciprocal[mine]);
    const Real between = scratch.below[mine + 1][mine];
    const auto finished = [&](const Real* pair) {
      const Real left = pair[0] * reciprocal.first;
      return Pair<Real>{left, (pair[1] - left * between) * reciprocal.second};
    };

#pragma unroll
    for (int turn = 0; turn < 3; ++turn) {
      const Pair<T> for_left = pair_at(&scratch.below[mine][first + 2 * turn]);
      const Pair<T> for_right = pair_at(&scratch.below[mine + 1][first + 2 * turn]);
#pragma unroll
      for (int row = 0; row < 2; ++row) {
        Real* const pair = &x[2 * row];
        const Pair<Real> offered = finished(pair);
        const Real left = lane.from_place(offered.first, turn);
        const Real right = lane.from_place(offered.second, turn);
        if (lane.place > turn) {
          pair[0] = pair[0] - left * for_left.first - right * for_left.second;
          pair[1] = pair[1] - left * for_right.first - right * for_right.second;
        }
      }
    }
#pragma unroll
    for (int row = 0; row < 2; ++row) {
      const Pair<Real> solved = finished(&x[2 * row]);
      x[2 * row] = solved.first;
      x[2 * row + 1] = solved.second;
    }
  }
};

}  // namespace penta::linalg::gpu
