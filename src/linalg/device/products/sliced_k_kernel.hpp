#pragma once

/// A product so small that its time is launch and memory latency. Split-K would occupy the device,
/// but needs a second launch. Here the tiles are smaller instead, and the warps of a team share the
/// depth of one (sliced-K). They load their fragments straight from memory, with any strides.

#include "linalg/arch/gpu_tensor_f64.hpp"
#include "linalg/device/products/matmul_jobs.hpp"

namespace penta::linalg::gpu {

template <class T>
struct SlicedKKernel {
  using MicroKernel = TensorF64<T, 8>;
  static constexpr int rows = 32;
  static constexpr int cols = 16;
  static constexpr int warps = 8;
  static constexpr int steps_in_flight = 2;
  static constexpr int depth = warps * MicroKernel::step;
  static constexpr int threads = warps * warp_size;
  static constexpr int teams_per_sm = 2;

  struct Scratch {
    alignas(widest_copy_bytes) double sums[warps][rows * cols];
  };

  MatmulProblem<T> problem;
  TileGrid grid;

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    Scratch& scratch = *static_cast<Scratch*>(team.scratch);
    for (int job = team.index; job < grid.count(); job += team.count) {
      const MatmulProblem<T> tile = grid.tile_of(problem, job);
      if (tile.empty()) continue;
      multiply(tile, scratch.sums[team.warp()], team.warp(), Lane(team.thread));
      barrier();
      for (int e = team.thread; e < rows * cols; e += threads) {
        const int row = e / cols;
        const int col = e % cols;
        double sum = 0;
#pragma unroll
        for (int warp = 0; warp < warps; ++warp) sum += scratch.sums[warp][e];
        if (tile.wants(row, col)) tile.c(row, col) = tile.result(row, col, sum);
      }
      barrier();
    }
  }

 private:
  static PENTA_DEVICE void multiply(const MatmulProblem<T>& tile, double* result, int warp,
                                    Lane lane) {
    const int end = static_cast<int>(tile.depth());
    // Rows beyond the edge repeat the last one, and their sums are dropped.
    const auto reader = [end](const MatrixRef<const T>& operand) {
      return [&operand, end, last = static_cast<int>(operand.rows) - 1](int row, int k) {
        const T* const line = in_global_memory(&operand(smaller(row, last), 0));
        return k < end ? line[k * operand.col_stride] : T{0};
      };
    };
    WarpTile<double, rows, cols> sums;
#pragma unroll 1
    for (int k = warp * MicroKernel::step; k < end; k += steps_in_flight * depth) {
      typename MicroKernel::template Fragments<rows, cols> fragments[steps_in_flight];
#pragma unroll
      for (int s = 0; s < steps_in_flight; ++s) {
        fragments[s].load(reader(tile.a), reader(tile.b_transposed), k + s * depth, lane);
      }
#pragma unroll
      for (const auto& step : fragments) step.multiply_into(sums);
    }
    sums.for_each_pair(lane, [&](int row, int col, double first, double second) {
      pair_at(result + row * cols + col) = {first, second};
    });
  }
};

}  // namespace penta::linalg::gpu
