#pragma once

/// The two passes that prepare the operands of an emulated product. The first summarises each row,
/// from which a splitting scheme chooses the row's scale. The second splits and packs the elements.
///
/// A scheme has these members:
///
///   Element, planes    the type that it splits, and into how many parts
///   per_chunk          how many parts fill a Chunk
///   Sum                a reduction over a row, with add(element), add(Sum) and finish(depth)
///   Row                what finish() returns, which is kept for each row
///   split()            turns `per_chunk` elements of a row into one Chunk for each plane

#include <cstdlib>

#include "core/blocks.hpp"
#include "linalg/device/products/main_loops/slice_loader.hpp"
#include "linalg/device/products/splitting/packed_operand.hpp"

namespace penta::linalg::gpu {

/// An operand with the depth as its columns, and where the summaries of its rows go.
template <class Scheme>
struct SourceOperand {
  MatrixRef<const typename Scheme::Element> matrix;
  typename Scheme::Row* rows;
};

/// Sums are taken in a fixed order, so the scales are the same on every run.
template <class Scheme>
struct RowSummaryKernel {
  using T = typename Scheme::Element;
  static constexpr int threads = 512;
  static constexpr int teams_per_sm = 2;
  static constexpr int rows = 128 / sizeof(T);
  static constexpr int sharers = threads / rows;  ///< of one row
  static constexpr int loads_in_flight = 16;

  struct Scratch {
    typename Scheme::Sum sums[sharers][rows + 1];
  };

  SourceOperand<Scheme> a;
  SourceOperand<Scheme> b;  ///< has no rows if it shares the summaries of A

  static constexpr int jobs_in(const SourceOperand<Scheme>& operand) {
    return static_cast<int>(blocks_to_cover(operand.matrix.rows, rows));
  }

  [[nodiscard]] constexpr int jobs() const { return jobs_in(a) + jobs_in(b); }

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    for (int job = team.index; job < jobs(); job += team.count) {
      const bool of_a = job < jobs_in(a);
      summarise(SourceOperand<Scheme>{of_a ? a : b}, (of_a ? job : job - jobs_in(a)) * rows,
                *static_cast<Scratch*>(team.scratch), team.thread);
    }
  }

 private:
  static PENTA_DEVICE void summarise(const SourceOperand<Scheme>& operand, int top,
                                     Scratch& scratch, int thread) {
    const MatrixRef<const T>& matrix = operand.matrix;
    const PatchPlace<rows, sharers> place(thread, matrix);
    const T* next = in_global_memory(&matrix(top + place.row, place.col));
    const Index step = sharers * matrix.col_stride;
    typename Scheme::Sum sum = {};
    int left = top + place.row < matrix.rows ? static_cast<int>(matrix.cols) - place.col : 0;
#pragma unroll 1
    for (; left > 0; left -= loads_in_flight * sharers) {
      T held[loads_in_flight];
#pragma unroll
      for (int i = 0; i < loads_in_flight; ++i, next += step) {
        held[i] = i * sharers < left ? *next : T{0};
      }
#pragma unroll
      for (const T element : held) sum.add(element);
    }
    scratch.sums[place.col][place.row] = sum;
    barrier();
    if (thread < rows && top + thread < matrix.rows) {
      sum = {};
      for (int s = 0; s < sharers; ++s) sum.add(scratch.sums[s][thread]);
      operand.rows[top + thread] = sum.finish(matrix.cols);
    }
    barrier();
  }
};

/// A job is 64 rows by 64 depths. The order of a sum's terms is free, as long as A and B agree on
/// it. So a lane takes every fourth depth of one row, which makes a warp read whole sectors of
/// either layout and write whole chunks, with no transposition in scratch.
template <class Scheme>
struct PackKernel {
  using T = typename Scheme::Element;
  static constexpr int threads = 256;
  static constexpr int teams_per_sm = 4;
  static constexpr int edge = 64;
  static constexpr int sharers = threads / edge;  ///< of one row
  static constexpr int each = edge / sharers;
  struct Scratch {};

  struct Operand {
    SourceOperand<Scheme> source;
    PackedOperand packed;

    [[nodiscard]] constexpr int down() const { return packed.rows / edge; }
    [[nodiscard]] constexpr int across() const {
      return packed.slices * packed.layout.width * Scheme::per_chunk / edge;
    }
    [[nodiscard]] constexpr int jobs() const { return down() * across(); }
  };

  Operand a;
  Operand b;            ///< has no rows if it shares the packed copy of A
  const int* rejected;  ///< unless this is null, a value other than 0 cancels the work

  [[nodiscard]] constexpr int jobs() const { return a.jobs() + b.jobs(); }

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    if (rejected != nullptr && *rejected != 0) return;
    for (int job = team.index; job < jobs(); job += team.count) {
      const bool of_a = job < a.jobs();
      pack(of_a ? Operand{a} : Operand{b}, of_a ? job : job - a.jobs(), team.thread);
    }
  }

 private:
  static PENTA_DEVICE void pack(const Operand& operand, int job, int thread) {
    constexpr int group_rows = PackedOperand::group_rows;
    const MatrixRef<const T>& matrix = operand.source.matrix;
    const bool by_rows = llabs(matrix.col_stride) <= llabs(matrix.row_stride);
    const int top = (by_rows ? job / operand.across() : job % operand.down()) * edge;
    const int left = (by_rows ? job % operand.across() : job / operand.down()) * edge;
    const int row = top + thread / warp_size * group_rows + thread % group_rows;
    const int share = thread % warp_size / group_rows;

    const bool inside = row < matrix.rows;
    const int depth_left = inside ? static_cast<int>(matrix.cols) - left - share : 0;
    const T* next = in_global_memory(&matrix(row, left + share));
    T held[each];
#pragma unroll
    for (int i = 0; i < each; ++i, next += sharers * matrix.col_stride) {
      held[i] = i * sharers < depth_left ? *next : T{0};
    }

    // A row of padding is all zeros, so any scale will do for it.
    typename Scheme::Row& summary = operand.source.rows[inside ? row : 0];
#pragma unroll
    for (int c = 0; c < each / Scheme::per_chunk; ++c) {
      Chunk* const first = in_global_memory(
          operand.packed.chunk(row, left / Scheme::per_chunk + c * sharers + share));
      Scheme::split(held + c * Scheme::per_chunk, summary, [&](int plane, Chunk chunk) {
        first[plane * operand.packed.plane_stride()] = chunk;
      });
    }
  }
};

}  // namespace penta::linalg::gpu
