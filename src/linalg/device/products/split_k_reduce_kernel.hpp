#pragma once

/// Adds the partial sums of split-K in a fixed order, so that the result is reproducible.

#include "linalg/device/products/matmul_jobs.hpp"

namespace penta::linalg::gpu {

/// A thread adds up `Each` elements of one column. Few tiles have many parts, and need all the
/// threads they can get. Many tiles have few, and then finding the tile is most of a thread's work.
template <class T, int Each>
struct SplitKReduceKernel {
  static constexpr int threads = 128;
  static constexpr int teams_per_sm = 8;
  static constexpr int parts_in_flight = 16 / Each;
  struct Scratch {};

  MatmulJobs<T> jobs;

  [[nodiscard]] constexpr int shares() const { return jobs.split_elements() / Each; }

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    for (int s = team.index * threads + team.thread; s < shares(); s += team.count * threads) {
      reduce(s);
    }
  }

 private:
  PENTA_DEVICE void reduce(int share) const {
    const TileGrid& grid = jobs.grid;
    const int apart = grid.tile_size() / Each;
    const int slot = share / apart;
    const int place = share % apart;
    const auto tile = grid.tile_of(jobs.problem, jobs.split_k.whole + slot);
    // A warp goes along a row. If C is column-major, it takes a patch that has runs in both.
    const int run = tile.c.row_stride == 1 ? 8 : 1;
    const int top = place / (run * grid.tile_cols) * run + place % run;
    const int col = place / run % grid.tile_cols;
    const auto row = [&](int i) { return top + i * (grid.tile_rows / Each); };
    int parts[Each];
#pragma unroll
    for (int i = 0; i < Each; ++i) parts[i] = tile.wants(row(i), col) ? jobs.split_k.count : 0;

    const T* const mine =
        in_global_memory(jobs.partial_sums) + slot * grid.tile_size() + top * grid.tile_cols + col;
    double sums[Each] = {};
#pragma unroll 1
    for (int first = 0; first < jobs.split_k.count; first += parts_in_flight) {
      T terms[parts_in_flight * Each] = {};
#pragma unroll
      for (int t = 0; t < parts_in_flight * Each; ++t) {
        const int part = first + t / Each;
        const Index offset = Index{part} * jobs.split_elements() + t % Each * apart;
        if (part < parts[t % Each]) terms[t] = mine[offset];
      }
#pragma unroll
      for (int t = 0; t < parts_in_flight * Each; ++t) sums[t % Each] += terms[t];
    }
    T results[Each] = {};  // apart from the stores, so that C's loads overlap
#pragma unroll
    for (int i = 0; i < Each; ++i) {
      if (parts[i] > 0) results[i] = tile.result(row(i), col, sums[i]);
    }
#pragma unroll
    for (int i = 0; i < Each; ++i) {
      if (parts[i] > 0) tile.c(row(i), col) = results[i];
    }
  }
};

}  // namespace penta::linalg::gpu
