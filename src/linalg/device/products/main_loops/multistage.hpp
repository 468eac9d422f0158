#pragma once

/// The multistage main loop: one team adds A Bᵀ to a tile that it holds in registers. Matmul,
/// Cholesky, LU and the solves with many columns spend nearly all their time here.
///
/// Two software pipelines keep the tensor cores busy. cp.async brings slices of A and B to scratch
/// several stages ahead of their use, and a step's fragments are loaded into registers a step
/// ahead.

#include <type_traits>

#include "linalg/device/products/main_loops/double_buffered.hpp"
#include "linalg/device/products/main_loops/slice_loader.hpp"
#include "linalg/device/tile_shape.hpp"

namespace penta::linalg::gpu {

/// Each way to load the operands is a loop of its own, and one of them takes any operands. Beside
/// it are the four for aligned operands or, with `MixedWidths`, the two in which only one is
/// aligned. One kernel cannot have all seven: ptxas 13.0 interleaves the loads with the products in
/// its first five loops only, and fills the others with NOPs.
template <class Shape, Schedule Order, bool MixedWidths>
class MultistageMainLoop {
  using T = typename Shape::Element;
  using MicroKernel = typename Shape::MicroKernel;
  using Copy = Copier<true>;
  template <bool AlongDepth>
  using SliceA = Slice<T, Shape::rows, Shape::depth, AlongDepth>;
  template <bool AlongDepth>
  using SliceB = Slice<T, Shape::cols, Shape::depth, AlongDepth>;

  static constexpr int size_a = larger(SliceA<true>::size, SliceA<false>::size);
  static constexpr int stage_size = size_a + larger(SliceB<true>::size, SliceB<false>::size);
  static constexpr int steps = Shape::depth / MicroKernel::step;
  static_assert(steps % 2 == 0, "the fragments are double-buffered");

 public:
  struct Scratch {
    alignas(widest_copy_bytes) T stages[Shape::stages * stage_size];
  };

  /// The part of its warp's sums that a thread holds.
  static PENTA_DEVICE Lane lane_of(int thread) { return Lane(thread); }

  /// sums += A Bᵀ, where A and B have no more rows than the tile has rows and columns. Scratch must
  /// be free on entry, and is free again on return.
  static PENTA_DEVICE void add(typename Shape::Accumulators& sums, MatrixRef<const T> a,
                               MatrixRef<const T> b, Access access, Scratch& scratch, int thread) {
    const Access whole = access.in_whole_copies(a, b);
    const auto [of_a, of_b] = whole;
    if (MixedWidths && whole.wide_a() && !whole.wide_b()) {
      run<SliceA<true>, SliceB<false>, true, false>(sums, a, b, scratch.stages, thread);
    } else if (MixedWidths && whole.wide_b() && !whole.wide_a()) {
      run<SliceA<true>, SliceB<false>, false, true>(sums, a, b, scratch.stages, thread);
    } else if (MixedWidths || of_a == Lines::neither || of_b == Lines::neither) {
      run<SliceA<true>, SliceB<false>, false>(sums, a, b, scratch.stages, thread);
    } else if (of_a == Lines::rows && of_b == Lines::rows) {
      run<SliceA<true>, SliceB<true>, true>(sums, a, b, scratch.stages, thread);
    } else if (of_a == Lines::rows) {
      run<SliceA<true>, SliceB<false>, true>(sums, a, b, scratch.stages, thread);
    } else if (of_b == Lines::rows) {
      run<SliceA<false>, SliceB<true>, true>(sums, a, b, scratch.stages, thread);
    } else {
      run<SliceA<false>, SliceB<false>, true>(sums, a, b, scratch.stages, thread);
    }
  }

 private:
  static PENTA_DEVICE int after(int stage) {
    return stage == (Shape::stages - 1) * stage_size ? 0 : stage + stage_size;
  }

  template <class LayoutA, class LayoutB, bool WideA, bool WideB = WideA>
  static PENTA_DEVICE void run(typename Shape::Accumulators& sums, MatrixRef<const T> a,
                               MatrixRef<const T> b, T* stages, int thread) {
    SliceLoader<LayoutA, Shape::threads, WideA, Copy> loader_a(a, thread);
    SliceLoader<LayoutB, Shape::threads, WideB, Copy> loader_b(b, thread);
    int filling = 0;  // these two are offsets of stages
    int reading = 0;

    const auto fill = [&] {
      loader_a.copy(stages + filling);
      loader_b.copy(stages + filling + size_a);
      Copy::commit();
      loader_a.advance();
      loader_b.advance();
      filling = after(filling);
    };
    const auto await_next_stage = [] {
      Copy::template wait<Shape::stages - 2>();
      barrier();
    };

    const Lane lane(thread);
    const int warp = thread / warp_size;
    const T* const my_a = stages + LayoutA::offset(Shape::first_row(warp), 0);
    const T* const my_b = stages + size_a + LayoutB::offset(Shape::first_col(warp), 0);
    typename MicroKernel::template Fragments<Shape::warp_rows, Shape::warp_cols> fragments[2] = {};
    const auto fetch = [&](int step) {
      fragments[step % 2].load(LayoutA{my_a + reading}, LayoutB{my_b + reading},
                               step * MicroKernel::step, lane);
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
        fragments[(step + 1) % 2].multiply_into(sums);
        if (step == steps - 1) {
          await_next_stage();
          reading = after(reading);
        }
      }
    }
    if constexpr (first_step == 0) fragments[1].multiply_into(sums);
    Copy::template wait<0>();
    barrier();
  }
};

/// Every GPU with FP64 tensor cores has cp.async. The portable micro-kernel does without it.
template <class Shape, Schedule Order, bool MixedWidths = false>
using MainLoop = std::conditional_t<Shape::MicroKernel::uses_cp_async,
                                    MultistageMainLoop<Shape, Order, MixedWidths>,
                                    DoubleBufferedMainLoop<Shape>>;

}  // namespace penta::linalg::gpu
