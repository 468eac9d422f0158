#pragma once

/// The GPU tile engine: one team adds A Bᵀ to a tile that it holds in registers. Matmul, Cholesky,
/// LU and the solves with many columns spend nearly all their time here.
///
/// Two pipelines keep the multipliers busy. Slices of A and B travel from memory to scratch several
/// stages ahead of their use, and a step's operands from scratch to registers one step ahead.

#include "linalg/device/slice_loader.hpp"
#include "linalg/device/tile_shape.hpp"

namespace penta::linalg::gpu {

/// How the operands lie in memory, which decides how they are copied.
enum class Access {
  rows_and_rows,     ///< A and B both have aligned rows, as in a row-major Cholesky
  rows_and_columns,  ///< A has aligned rows and B aligned columns, as in a row-major matmul
  strided,           ///< anything else
};

template <class T>
Access access_for(MatrixRef<const T> a, MatrixRef<const T> b) {
  if (!has_aligned_rows(a, widest_copy_bytes)) return Access::strided;
  if (has_aligned_rows(b, widest_copy_bytes)) return Access::rows_and_rows;
  if (has_aligned_rows(b.transposed(), widest_copy_bytes)) return Access::rows_and_columns;
  return Access::strided;
}

/// Three ways to write the same main loop. The compiler interleaves each differently, which is
/// worth up to a tenth of the speed, so every kernel names the one that measured best for it.
enum class Schedule {
  barrier_inside,  ///< the loop's body starts at a slice's second step
  barrier_last,    ///< it starts at the first
  copies_first,    ///< so does this one, and starts the next copies before anything else
};

template <class Shape, Schedule Order>
class TileProduct {
  using T = typename Shape::Element;
  using Inner = typename Shape::Inner;
  using Copy = Copier<Inner::copies_async>;
  using SliceA = Slice<T, Shape::rows, Shape::depth, true>;
  template <bool AlongDepth>
  using SliceB = Slice<T, Shape::cols, Shape::depth, AlongDepth>;
  using Whole = Slice<T, Shape::rows, Shape::cols, true>;

  static constexpr int width = widest_copy_bytes / sizeof(T);
  static constexpr int stage_size = SliceA::size + larger(SliceB<true>::size, SliceB<false>::size);
  static constexpr int steps = Shape::depth / Inner::step;
  static_assert(steps % 2 == 0, "the two sets of operands take turns");

 public:
  union Scratch {
    alignas(widest_copy_bytes) T stages[Shape::stages * stage_size];
    T tile[Whole::size];
  };

  /// sums = -tile, so that adding a product subtracts it. Starting from the tile keeps the rounding
  /// errors as small as what is left of it. Scratch is used as by add().
  static PENTA_DEVICE void start_with_minus(typename Shape::Sums& sums, MatrixRef<const T> tile,
                                            Scratch& scratch, int thread) {
    if (has_aligned_rows(tile, widest_copy_bytes) && tile.cols % width == 0) {
      SliceLoader<Whole, Shape::threads, true, Copy>(tile, thread).copy(scratch.tile);
    } else {
      SliceLoader<Whole, Shape::threads, false, Copy>(tile, thread).copy(scratch.tile);
    }
    Copy::close_group();
    Copy::template await_groups<0>();
    barrier();
    const int warp = warp_of(thread);
    const T* const mine =
        scratch.tile + Whole::offset(Shape::first_row(warp), Shape::first_col(warp));
    sums.for_each_pair(Lane(thread), [&](int row, int col, auto& first, auto& second) {
      const Pair<T> pair = pair_at(mine + Whole::offset(row, col));
      first = -pair.first;
      second = -pair.second;
    });
    barrier();
  }

  /// sums += A Bᵀ, where A and B have no more rows than the tile has rows and columns. Scratch must
  /// be free on entry, and is free again on return.
  static PENTA_DEVICE void add(typename Shape::Sums& sums, MatrixRef<const T> a,
                               MatrixRef<const T> b, Access access, Scratch& scratch, int thread) {
    if (access == Access::rows_and_rows && a.cols % width == 0) {
      run<SliceB<true>, true>(sums, a, b, scratch.stages, thread);
    } else if (access == Access::rows_and_columns && a.cols % width == 0 && b.rows % width == 0) {
      run<SliceB<false>, true>(sums, a, b, scratch.stages, thread);
    } else {
      run<SliceB<false>, false>(sums, a, b, scratch.stages, thread);
    }
  }

 private:
  static PENTA_DEVICE int after(int stage) {
    return stage == (Shape::stages - 1) * stage_size ? 0 : stage + stage_size;
  }

  template <class LayoutB, bool Wide>
  static PENTA_DEVICE void run(typename Shape::Sums& sums, MatrixRef<const T> a,
                               MatrixRef<const T> b, T* stages, int thread) {
    SliceLoader<SliceA, Shape::threads, Wide, Copy> loader_a(a, thread);
    SliceLoader<LayoutB, Shape::threads, Wide, Copy> loader_b(b, thread);
    int filling = 0;  // these two are offsets of stages
    int reading = 0;

    const auto fill = [&] {
      loader_a.copy(stages + filling);
      loader_b.copy(stages + filling + SliceA::size);
      Copy::close_group();
      loader_a.advance();
      loader_b.advance();
      filling = after(filling);
    };
    const auto await_next_stage = [] {
      Copy::template await_groups<Shape::stages - 2>();
      barrier();
    };

    const Lane lane(thread);
    const int warp = thread / warp_size;
    const T* const my_a = stages + SliceA::offset(Shape::first_row(warp), 0);
    const T* const my_b = stages + SliceA::size + LayoutB::offset(Shape::first_col(warp), 0);
    typename Inner::template Operands<Shape::warp_rows, Shape::warp_cols> operands[2] = {};
    const auto fetch = [&](int step) {
      operands[step % 2].load(SliceA{my_a + reading}, LayoutB{my_b + reading}, step * Inner::step,
                              lane);
    };

#pragma unroll 1
    for (int stage = 0; stage < Shape::stages - 1; ++stage) fill();
    await_next_stage();

    // Each step multiplies what the step before has fetched, so there is work right after a
    // barrier.
    constexpr int first_step = Order == Schedule::barrier_inside ? 1 : 0;
    if constexpr (first_step == 1) fetch(0);
#pragma unroll 1
    for (int left = static_cast<int>(a.cols); left > 0; left -= Shape::depth) {
#pragma unroll
      for (int turn = 0; turn < steps; ++turn) {
        const int step = (first_step + turn) % steps;
        if (Order == Schedule::copies_first && step == 0) fill();
        fetch(step);
        if (Order != Schedule::copies_first && step == 1) fill();
        operands[(step + 1) % 2].multiply_into(sums);
        if (step == steps - 1) {
          await_next_stage();
          reading = after(reading);
        }
      }
    }
    if constexpr (first_step == 0) operands[1].multiply_into(sums);
    Copy::template await_groups<0>();
    barrier();
  }
};

}  // namespace penta::linalg::gpu
