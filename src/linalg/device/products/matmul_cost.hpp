#pragma once

/// The cost model: estimates how long each kernel takes over a product, and how best to apply
/// split-K. parameters.hpp has its constants and its unit.

#include <algorithm>
#include <array>

#include "linalg/device/parameters.hpp"
#include "linalg/device/products/epilogues/staged_epilogue.hpp"
#include "linalg/device/products/main_loops/slice_loader.hpp"
#include "linalg/device/products/matmul_jobs.hpp"

namespace penta::linalg::gpu {

struct MatmulPlan {
  SplitK split_k;
  double cost;
};

inline constexpr Index deepest_job = Index{1} << 30;  ///< a team counts its depth in an int

/// Cuts all but the first `whole` tiles into at most `count` parts, at multiples of `step`.
inline SplitK even_split_k(int tiles, int whole, Index depth, Index count, int step) {
  count = std::max(count, blocks_to_cover(depth, deepest_job));
  const Index even = round_up(blocks_to_cover(depth, count), step);
  if (even >= depth) return {.whole = tiles};
  return {whole, static_cast<int>(blocks_to_cover(depth, even)), even};
}

/// How the matrices of a product lie in memory, as far as that costs time.
struct Alignment {
  enum Copies {
    whole_sectors,  ///< 16 bytes at a time, from lines that start on a sector
    straddling,     ///< the same from other lines, so that slices share sectors and read them twice
    single_elements,
  };
  Copies a = whole_sectors;
  Copies b = whole_sectors;
  bool staged = false;  ///< C takes the staged epilogue

  template <class T>
  static Alignment of(const MatmulProblem<T>& problem) {
    const Access access = access_for(problem.a, problem.b_transposed)
                              .in_whole_copies(problem.a, problem.b_transposed);
    const auto copies = [](MatrixRef<const T> operand, Lines lines, bool wide) {
      if (!wide) return single_elements;
      if (lines == Lines::columns) operand = operand.transposed();
      return has_aligned_rows(operand, sector_bytes) ? whole_sectors : straddling;
    };
    return {copies(problem.a, access.a, access.wide_a()),
            copies(problem.b_transposed, access.b, access.wide_b()), needs_staging(problem.c)};
  }

  /// Of the main loop. Each operand counts in proportion to the tile's rows or columns.
  [[nodiscard]] double slowdown(const TileSizes& tile) const {
    const std::array added{0.0, tile.costs.straddling, tile.costs.unaligned};
    return 1 + (added[a] * tile.rows + added[b] * tile.cols) / (tile.rows + tile.cols);
  }
};

/// Teams run in waves, and the last wave may leave many multiprocessors idle (wave quantisation).
/// Split-K can fill it, but the partial sums must be stored, and reduced by a second kernel.
/// Planning can take a tenth of a small product's time, so it skips what cannot cost less than
/// `to_beat`.
template <class Shape>
MatmulPlan plan_tiles(ProductSize size, Alignment alignment, int multiprocessors, bool with_split_k,
                      double to_beat) {
  using T = typename Shape::Element;
  constexpr ProductCosts costs = parameters<T>.products;
  constexpr TileCosts own = Shape::sizes.costs;
  constexpr double area = Shape::rows * Shape::cols;

  const int tiles = TileGrid(size, Shape::rows, Shape::cols).count();
  const int slots = multiprocessors * Shape::teams_per_sm;
  const double slowdown = alignment.slowdown(Shape::sizes);
  const auto job = [&](Index depth, bool staged) {
    return area / own.speed *
           (slowdown * static_cast<double>(round_up(depth, Shape::depth)) + own.overhead +
            (staged ? costs.staged_overhead : 0));
  };
  // A multiprocessor with fewer teams than it can hold hides less latency.
  const auto waves = [&](int jobs) {
    if (multiprocessors == 1) return jobs * (1 + own.partial + own.alone);
    const Index count = blocks_to_cover(jobs, multiprocessors);
    return count + (count % Shape::teams_per_sm != 0 ? own.partial : 0) +
           (count == 1 ? own.alone : 0);
  };

  if (size.depth > deepest_job) {
    const SplitK all = even_split_k(tiles, 0, size.depth, slots / tiles, Shape::depth);
    return {all, waves(all.jobs(tiles)) * job(all.depth, false)};
  }
  const double whole_job = job(size.depth, alignment.staged);
  MatmulPlan best{{.whole = tiles}, waves(tiles) * whole_job};
  const int last_wave = tiles % slots;
  if (!with_split_k || last_wave == 0) return best;
  const double fixed = waves(tiles - last_wave) * whole_job + costs.split_k_launch;
  if (fixed >= std::min(to_beat, best.cost)) return best;

  const Index most = size.depth / costs.least_split_depth;
  for (const int jobs :
       {multiprocessors, 2 * multiprocessors, slots, 2 * slots, 2 * last_wave, 3 * last_wave}) {
    const Index count = std::min<Index>(jobs / last_wave, most);
    if (count < 2) continue;
    const SplitK split_k = even_split_k(tiles, tiles - last_wave, size.depth, count, Shape::depth);
    const int parts = last_wave * split_k.count;
    const double cost = fixed + waves(parts) * job(split_k.depth, false) +
                        parts * area * sizeof(T) * costs.split_k_per_byte;
    if (cost < best.cost) best = {split_k, cost};
  }
  return best;
}

/// A matrix times a vector is bound by memory, and many short jobs keep that busy to the end.
template <class T>
SplitK plan_matvec(int tiles, Index depth, int multiprocessors) {
  constexpr ProductCosts costs = parameters<T>.products;
  const Index wanted =
      multiprocessors == 1 ? 1 : costs.matvec_jobs_per_sm * multiprocessors / tiles;
  const Index count = std::max<Index>(1, std::min(wanted, depth / costs.least_matvec_depth));
  return even_split_k(tiles, 0, depth, count, 512);
}

/// How many waves the tiles take, where those above the diagonal of a triangle are skipped.
template <class Shape>
double waves_of(ProductSize size, int slots) {
  const Index down = blocks_to_cover(size.rows, Shape::rows);
  const Index across = blocks_to_cover(size.cols, Shape::cols);
  const Index tiles = size.triangle ? (down * across + down + across - 1) / 2 : down * across;
  return static_cast<double>(blocks_to_cover(tiles, slots));
}

/// Its teams are so small that waves hardly matter: the last always counts as `partial`.
template <class Kernel, class T>
double sliced_k_cost(ProductSize size, int multiprocessors) {
  constexpr TileCosts own = parameters<T>.products.sliced_k;
  const double waves = std::max(1.0, waves_of<Kernel>(size, 1) / multiprocessors + own.partial);
  return waves * Kernel::rows * Kernel::cols * (static_cast<double>(size.depth) + own.overhead) /
             own.speed -
         parameters<T>.products.sliced_k_head_start;
}

/// An emulated product, with the packing of its operands. The two of a triangle are one.
template <class Shape>
double emulation_cost(const EmulationParameters& costs, ProductSize size, int multiprocessors) {
  const int together = multiprocessors == 1 ? 1 : Shape::teams_per_sm;
  const Index packed_rows = size.triangle ? size.rows : size.rows + size.cols;
  return waves_of<Shape>(size, multiprocessors * together) * together * Shape::rows * Shape::cols *
             static_cast<double>(size.depth + costs.overhead) / costs.speed +
         costs.pack_per_element * static_cast<double>(packed_rows * size.depth) +
         costs.launch_overhead;
}

/// FP32 emulation on TF32 first searches both operands for elements next to underflow.
inline double tf32_search_cost(ProductSize size) {
  constexpr ProductCosts costs = parameters<float>.products;
  const Index bytes = (size.rows + size.cols) * size.depth * Index{sizeof(float)};
  return costs.tf32_launch + costs.realign_per_byte / 2 * static_cast<double>(bytes);
}

template <class T>
double realignment_cost(Index bytes) {
  constexpr ProductCosts costs = parameters<T>.products;
  return costs.realign_launch + costs.realign_per_byte * static_cast<double>(bytes);
}

}  // namespace penta::linalg::gpu
