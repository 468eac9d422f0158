#pragma once

/// The epilogue of FP32 emulation on FP16 tensor cores, which takes the scales out of the sums.
///
/// It stores no element that FP16's narrow range may have spoiled. It sums a few such elements
/// again in double, and refuses a tile with more, which is then left to the native kernel.

#include <cmath>

#include "linalg/device/products/emulated_problem.hpp"
#include "linalg/device/products/splitting/fp16_scheme.hpp"
#include "linalg/engine.hpp"

namespace penta::linalg::gpu {

template <class Loop>
class Fp16Epilogue {
  using Shape = typename Loop::Shape;
  static constexpr int cols = Shape::cols;
  static constexpr int most_repairs = Shape::threads / warp_size;
  static_assert(Shape::rows == Shape::threads && cols <= Shape::threads);

 public:
  /// How to read the sums of a row or column of C.
  struct Scaling {
    int scale;
    float least_sum;  ///< that underflow in this row or column cannot have changed
  };

  struct Scratch {
    Scaling of_row[Shape::rows];
    Scaling of_col[cols];
    int repairs;
    int to_repair[most_repairs];  ///< row * cols + column
  };

  /// Comes before the main loop. Says whether all of the tile's rows and columns are finite, and
  /// few of their elements underflow. It ends with a team barrier.
  static PENTA_DEVICE bool prepare(Scratch& scratch, const EmulatedProblem<Fp16Scheme>& problem,
                                   TileGrid::Corner corner, ErrorBound bound, int thread) {
    bool unfit = false;
    const auto scaling_for = [&](const Fp16Scheme::Row* rows, Index index, Index count) {
      const Fp16Scheme::Row row = index < count ? rows[index] : Fp16Scheme::Row{};
      const int underflows = bound == ErrorBound::componentwise ? row.underflows : 0;
      unfit = unfit || !row.finite() || underflows > problem.product.depth() / 64;
      // An underflow loses at most 2⁻²⁵, and meets a factor below 2¹⁵. That must be less than 2⁻²²
      // of the sum. A row of zeros is exact, whatever it meets.
      return Scaling{row.scale(), row.largest == 0 ? -INFINITY : underflows * 0x1p12F};
    };
    const MatrixRef<float>& c = problem.product.c;
    scratch.of_row[thread] = scaling_for(problem.rows_of_a, corner.row + thread, c.rows);
    if (thread < cols) {
      scratch.of_col[thread] = scaling_for(problem.rows_of_b, corner.col + thread, c.cols);
    }
    if (thread == 0) scratch.repairs = 0;
    return !barrier_or(unfit);
  }

  /// Stores the tile, unless too many of its elements need repair.
  static PENTA_DEVICE bool store(const TeamContext& team, Scratch& scratch,
                                 const MatmulProblem<float>& tile,
                                 typename Loop::Accumulators& sums) {
    const int warp = team.warp();
    const Lane lane(team.thread);
    int underflow_count = 0;
    int suspect = 0;
    const auto unscale = [&](int row, int col, float& sum) {
      const Scaling of_row = scratch.of_row[row];
      const Scaling of_col = scratch.of_col[col];
      if (fabsf(sum) < of_row.least_sum + of_col.least_sum) {
        ++underflow_count;
        suspect = row * cols + col;
      }
      sum = Fp16Scheme::times_power_of_two(sum, -of_row.scale - of_col.scale);
    };
#pragma unroll
    for (int block = 0; block < Shape::blocks; ++block) {
      sums[block].for_each_pair(lane, [&](int row, int col, float& first, float& second) {
        unscale(Shape::first_row(warp, block) + row, col, first);
        unscale(Shape::first_row(warp, block) + row, col + 1, second);
      });
    }
    if (underflow_count > 0) {
      const int place = atomicAdd(&scratch.repairs, 1);
      if (place < most_repairs) scratch.to_repair[place] = suspect;
    }
    if (barrier_or(underflow_count > 1) || scratch.repairs > most_repairs) return false;

    // Each warp may repair one element. It reads C before the others overwrite it.
    const int row = warp < scratch.repairs ? scratch.to_repair[warp] / cols : 0;
    const int col = warp < scratch.repairs ? scratch.to_repair[warp] % cols : 0;
    const bool repairs = warp < scratch.repairs && col - row <= tile.diagonals;
    const float repaired =
        repairs ? tile.result(row, col, sum_in_double(tile, row, col, team.thread)) : 0;
    barrier();
#pragma unroll
    for (int block = 0; block < Shape::blocks; ++block) {
      tile.store(sums[block], Shape::first_row(warp, block), 0, lane);
    }
    barrier();
    if (repairs && team.thread % warp_size == 0) tile.c(row, col) = repaired;
    return true;
  }

 private:
  /// One warp sums one element of A B.
  static PENTA_DEVICE double sum_in_double(const MatmulProblem<float>& tile, int row, int col,
                                           int thread) {
    double sum = 0;
#pragma unroll 8
    for (Index k = thread % warp_size; k < tile.depth(); k += warp_size) {
      sum += double{tile.a(row, k)} * tile.b_transposed(col, k);
    }
    for (int distance = 1; distance < warp_size; distance *= 2) {
      sum += shuffle(sum, (thread ^ distance) % warp_size);
    }
    return sum;
  }
};

}  // namespace penta::linalg::gpu
