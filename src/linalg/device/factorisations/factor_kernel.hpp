#pragma once

/// Cholesky, LU, or a triangular solve with many columns, in a single launch.
///
/// All three are left-looking. A team reads a tile once, subtracts from it the products of the
/// finished tiles to its left and above it, as they appear, then factors or solves it, and writes
/// it once. The products run at the speed of matmul, and teams that are ahead of the diagonal work
/// on later tiles meanwhile, so look-ahead comes by itself. The order of every sum is fixed, which
/// makes the result the same, bit for bit, for any number of teams.

#include <cfloat>

#include "core/blocks.hpp"
#include "linalg/arch/gpu_exchange.hpp"
#include "linalg/device/factorisations/diagonal_tile.hpp"
#include "linalg/device/factorisations/strip_solve.hpp"
#include "linalg/device/factorisations/tile_tasks.hpp"
#include "linalg/device/products/main_loops/multistage.hpp"
#include "linalg/engine.hpp"

namespace penta::linalg::gpu {

/// Tile (i, j) of `result` loses row i of `left` times row j of `right`, up to the diagonal.
template <class T>
struct FactorProblem {
  Job job;
  MatrixRef<T> result;
  MatrixRef<const T> left;   ///< L, or the triangle of a solve
  MatrixRef<const T> right;  ///< L for Cholesky, or else the transposed result
  bool unit_left;            ///< whether `left` has an implied unit diagonal
  Index first_pivot;         ///< its row in the whole matrix
  Index pivots;              ///< how many columns to factor; all rows for a solve
  Access access;
  DependencyFlags* flags;

  /// A pivot must exceed `tolerance` times its entry of `diagonal`, which is that of the whole
  /// matrix as it was given. Each is read just before its tile of `result` is written.
  MatrixRef<const T> diagonal;
  T tolerance;
  int* bad_row;  ///< starts as 0, and gets the first row whose pivot does not, counted from 1
  BadPivot* bad_pivot;  ///< gets that pivot, unless it is null
};

template <class Shape>
struct FactorKernel {
  using T = typename Shape::Element;
  using Real = typename Shape::Real;
  using Loop = MainLoop<Shape, Shape::factor_schedule>;
  using Strips = StripSolve<Shape>;
  static constexpr int threads = Shape::threads;
  static constexpr int teams_per_sm = smaller(Shape::teams_per_sm, 2);
  static constexpr int edge = Shape::rows;
  static_assert(Shape::cols == edge);
  using WholeTile = Slice<T, edge, edge, true>;

  struct Scratch {
    union {
      typename Loop::Scratch product;
      alignas(widest_copy_bytes) T start[WholeTile::size];
      TileScratch<Shape> square;
      typename Strips::Scratch triangle;
    };
    int mailbox;
  };

  FactorProblem<T> problem;

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    Scratch& scratch = *static_cast<Scratch*>(team.scratch);
    const auto draw_ticket = [&] { return atomicAdd(&problem.flags->tickets, 1); };
    TileOrder order(problem.job, tiles_in(problem.pivots), tiles_in(problem.result.rows),
                    tiles_in(problem.result.cols));
    TilePlace tile{};
    while (order.find(broadcast(team, scratch.mailbox, draw_ticket), tile)) {
      finish_tile(team, scratch, tile);
      team.once([&] { announce(tile); });
    }
  }

  /// A lone team needs no flags, if it takes the tiles in order.
  PENTA_DEVICE void finish_tile(const TeamContext& team, Scratch& scratch, TilePlace tile) const {
    update(team.opaque_copy(), scratch, tile);
    if (!solving() && tile.row == tile.col) {
      factor(team.opaque_copy(), scratch, tile.row);
    } else {
      solve(team.opaque_copy(), scratch, tile);
    }
    barrier();
  }

 private:
  static constexpr int rows_per_lane = edge / warp_size;

  static PENTA_DEVICE int tiles_in(Index count) {
    return static_cast<int>(blocks_to_cover(count, edge));
  }

  template <class U>
  static PENTA_DEVICE MatrixRef<U> tiles_of(MatrixRef<U> matrix, int row, int col, int count = 1) {
    const Index top = Index{row} * edge;
    const Index left = Index{col} * edge;
    return matrix.block(top, left, smaller<Index>(edge, matrix.rows - top),
                        smaller(Index{count} * edge, matrix.cols - left));
  }

  [[nodiscard]] PENTA_DEVICE bool solving() const { return problem.job == Job::solve; }

  /// Whether the tile is solved with `left`, as those of U are, and not with `right`.
  [[nodiscard]] PENTA_DEVICE bool is_upper(TilePlace tile) const {
    return solving() || tile.row < tile.col;
  }

  [[nodiscard]] PENTA_DEVICE int* finished_left(int row) const {
    return reinterpret_cast<int*>(problem.flags + 1) + row;
  }

  [[nodiscard]] PENTA_DEVICE int* finished_right(int row) const {
    return finished_left(problem.job == Job::cholesky ? row : tiles_in(problem.left.rows) + row);
  }

  PENTA_DEVICE void announce(TilePlace tile) const {
    if (!is_upper(tile)) store_release(finished_left(tile.row), tile.col + 1);
    if (solving() || (problem.job == Job::lu && tile.row <= tile.col)) {
      store_release(finished_right(tile.col), tile.row + 1);
    }
  }

  /// sums = -tile, so that adding a product subtracts it. Starting from the tile keeps the rounding
  /// errors as small as what is left of it.
  static PENTA_DEVICE void start_with_minus(typename Shape::Accumulators& sums,
                                            MatrixRef<const T> tile, Scratch& scratch, int thread) {
    using Copy = Copier<Shape::MicroKernel::uses_cp_async>;
    if (has_aligned_rows(tile, widest_copy_bytes) && tile.cols % Vector<T>::length == 0) {
      SliceLoader<WholeTile, threads, true, Copy>(tile, thread).copy(scratch.start);
    } else {
      SliceLoader<WholeTile, threads, false, Copy>(tile, thread).copy(scratch.start);
    }
    Copy::commit();
    Copy::template wait<0>();
    barrier();
    const int warp = warp_of(thread);
    const T* const mine =
        scratch.start + WholeTile::offset(Shape::first_row(warp), Shape::first_col(warp));
    sums.for_each_pair(Loop::lane_of(thread), [&](int row, int col, Real& first, Real& second) {
      const Pair<T> pair = pair_at(mine + WholeTile::offset(row, col));
      first = -pair.first;
      second = -pair.second;
    });
    barrier();
  }

  /// Leaves the tile, less the products of all earlier tiles, in scratch.
  PENTA_DEVICE void update(const TeamContext& team, Scratch& scratch, TilePlace tile) const {
    const Lane lane = Loop::lane_of(team.thread);
    typename Shape::Accumulators sums;
    start_with_minus(sums, tiles_of(problem.result.as_const(), tile.row, tile.col), scratch,
                     team.thread);

    const int needed = is_upper(tile) ? tile.row : tile.col;
    for (int used = 0; used < needed;) {
      const int* const in_right = finished_right(tile.col);
      const int* const in_left = solving() ? in_right : finished_left(tile.row);
      const int ready =
          team.count == 1
              ? needed
              : smaller(needed, await_more_than(team, scratch.mailbox, used, in_left, in_right));
      Loop::add(sums, tiles_of(problem.left, tile.row, used, ready - used),
                tiles_of(problem.right, tile.col, used, ready - used), problem.access,
                scratch.product, opaque(team.thread));
      used = ready;
    }

    const int top = Shape::first_row(team.warp());
    const int left = Shape::first_col(team.warp());
    sums.for_each_pair(lane, [&](int row, int col, Real first, Real second) {
      pair_at(&scratch.square.tile[top + row][left + col]) = {-first, -second};
    });
    barrier();
  }

  PENTA_DEVICE void factor(const TeamContext& team, Scratch& scratch, int stage) const {
    const MatrixRef<T> target = tiles_of(problem.result, stage, stage);
    const int size = static_cast<int>(target.rows);
    const bool symmetric = problem.job == Job::cholesky;
    const Index first_row = problem.first_pivot + Index{stage} * edge;
    T given[rows_per_lane];
#pragma unroll
    for (int k = 0; k < rows_per_lane; ++k) {
      const int row = k * warp_size + team.thread;
      given[k] =
          team.thread < warp_size && row < size ? problem.diagonal(first_row + row, 0) : T{0};
    }
    if (symmetric) {
      DiagonalTile<Shape, true>::factor(scratch.square, size, team.thread);
    } else {
      DiagonalTile<Shape, false>::factor(scratch.square, size, team.thread);
    }

    const PatchPlace<threads / 16, 16> place(team.thread, target);
#pragma unroll 2
    for (int row = place.row; row < size; row += threads / 16) {
      const int end = symmetric ? row + 1 : size;
      T* const first = &target(row, place.col);
      Real values[edge / 16];
#pragma unroll
      for (int j = 0; j < edge / 16; ++j) values[j] = scratch.square.tile[row][place.col + 16 * j];
#pragma unroll
      for (int j = 0; j < edge / 16; ++j) {
        if (place.col + 16 * j < end) first[16 * j * target.col_stride] = static_cast<T>(values[j]);
      }
    }
    if (team.warp() == 0) check_pivots(scratch.square.pivots, given, size, first_row, team.thread);
  }

  /// After a bad pivot the teams go on, with meaningless numbers, so none is left waiting.
  PENTA_DEVICE void check_pivots(const Real* pivots, const T (&given)[rows_per_lane], int size,
                                 Index first_row, int lane) const {
    unsigned rows_from_bad = 0;  // to the end of the tile
#pragma unroll
    for (int k = rows_per_lane - 1; k >= 0; --k) {
      const int row = k * warp_size + lane;
      const double limit = larger<double>(problem.tolerance * fabs(given[k]), DBL_MIN);
      if (row < size && !(pivots[row] > limit)) rows_from_bad = size - row;
    }
    const int row = size - static_cast<int>(warp_max(rows_from_bad));
    if (row == size || lane != 0 || *problem.bad_row != 0) return;
    *problem.bad_row = static_cast<int>(first_row) + row + 1;
    if (problem.bad_pivot != nullptr) *problem.bad_pivot = {first_row + row, pivots[row]};
  }

  /// A tile of L solves X Rᵀ = C, where R is a diagonal tile of `right`. One of U solves L X = C,
  /// which is the same with everything transposed.
  PENTA_DEVICE void solve(const TeamContext& team, Scratch& scratch, TilePlace tile) const {
    const bool upper = is_upper(tile);
    const int stage = upper ? tile.row : tile.col;
    const int top = team.warp() * Strips::strip_rows;
    const Lane lane(team.thread);

    typename Strips::Strip strip;
    const auto read_strip = [&](bool transposed) {
      strip.for_each_pair(lane, [&](int row, int col, Real& first, Real& second) {
        const Pair<Real> pair = scratch.square.pair(top + row, col, transposed);
        first = pair.first;
        second = pair.second;
      });
    };
    upper ? read_strip(true) : read_strip(false);

    if (team.count == 1 || solving()) {
      barrier();
    } else {
      const int* const finished = upper ? finished_left(stage) : finished_right(stage);
      await_more_than(team, scratch.mailbox, stage, finished, finished);
    }
    Strips::load(tiles_of(upper ? problem.left : problem.right, stage, stage),
                 upper && problem.unit_left, scratch.triangle, team.thread);
    Strips::solve(strip, scratch.triangle, lane);

    MatrixRef<T> target = tiles_of(problem.result, tile.row, tile.col);
    if (upper) target = target.transposed();
    strip.store(target.block(top, 0, target.rows - top, target.cols), lane);
  }
};

}  // namespace penta::linalg::gpu
