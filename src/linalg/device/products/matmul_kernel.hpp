#pragma once

/// C = alpha A B + beta C, one tile of C at a time.

#include <type_traits>

#include "linalg/arch/gpu_tensor_tf32.hpp"
#include "linalg/device/products/epilogues/staged_epilogue.hpp"
#include "linalg/device/products/main_loops/multistage.hpp"
#include "linalg/device/products/matmul_jobs.hpp"

namespace penta::linalg::gpu {

/// The paths for unaligned matrices that a kernel has. Each can slow the others: the staged
/// epilogue takes registers from the main loop, and multistage.hpp says why mixed widths are apart.
enum class Unaligned {
  none,      ///< only the main loop that takes any operands, which every kernel has
  result,    ///< the staged epilogue
  operands,  ///< the staged epilogue, and the main loops of mixed widths
};

template <class Shape, Unaligned Paths = Unaligned::result>
struct MatmulKernel {
  using T = typename Shape::Element;
  static constexpr bool splits = std::is_same_v<typename Shape::MicroKernel, TensorTf32>;
  static constexpr bool staged = Paths != Unaligned::none;
  using Loop = MainLoop<Shape, Shape::matmul_schedule, Paths == Unaligned::operands>;
  using Staged = StagedEpilogue<T>;
  static constexpr int threads = Shape::threads;
  static constexpr int teams_per_sm = Shape::teams_per_sm;

  union Scratch {
    typename Loop::Scratch loop;
    typename Staged::Scratch of_warp[threads / warp_size];
  };
  static_assert(sizeof(Scratch) == sizeof(typename Loop::Scratch));

  MatmulJobs<T> jobs;
  Access access;
  TileMask only = {};

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    for (int job = team.index; job < jobs.count(); job += team.count) {
      if (only.marks == nullptr || only.at(jobs.grid.corner_of(job)) != 0) {
        multiply_tile(team.opaque_copy(), job);
        if (staged && job + team.count < jobs.count()) barrier();  // scratch may be in use
      }
    }
  }

 private:
  PENTA_DEVICE void multiply_tile(const TeamContext& team, int job) const {
    const MatmulProblem<T> operands = jobs[job];
    if (operands.empty()) return;
    typename Shape::Accumulators sums;
    Loop::add(sums, operands.a, operands.b_transposed, access,
              static_cast<Scratch*>(team.scratch)->loop, team.thread);

    // The epilogue computes its addresses anew, so that they take no registers from the main loop.
    const MatmulProblem<T> tile = jobs[opaque(job)];
    const TeamContext me = team.opaque_copy();
    const Lane lane = Loop::lane_of(me.thread);
    const int top = Shape::first_row(me.warp());
    const int left = Shape::first_col(me.warp());
    if constexpr (splits) {
      bool finite = true;
      sums.for_each_pair(lane, [&](int, int, float first, float second) {
        finite = finite && isfinite(first + second);
      });
      if (!warp_all(finite)) return multiply_natively(tile, top, left + me.thread % warp_size);
    }
    tile.store(sums, top, left, lane, [&](MatrixRef<T> part, int diagonals) {
      if (staged && needs_staging(tile.c)) {
        Staged::store(sums, part, diagonals, lane, me.thread % warp_size,
                      static_cast<Scratch*>(me.scratch)->of_warp[me.warp()]);
      } else {
        sums.store(part, lane, diagonals);
      }
    });
  }

  /// Splitting turns infinities, and numbers next to overflow, into NaN. A warp that meets one does
  /// its part again, a column for each lane.
  static PENTA_DEVICE void multiply_natively(const MatmulProblem<T>& tile, int top, int col) {
    static_assert(!splits || Shape::warp_cols == warp_size);
    if (col >= tile.c.cols) return;
#pragma unroll 1
    for (int row = top; row < top + Shape::warp_rows && row < tile.c.rows; ++row) {
      T sum = 0;
#pragma unroll 1
      for (Index k = 0; k < tile.depth(); ++k) sum += tile.a(row, k) * tile.b_transposed(col, k);
      if (col - row <= tile.diagonals) tile.c(row, col) = tile.result(row, col, sum);
    }
  }
};

}  // namespace penta::linalg::gpu
