#pragma once

/// The cost model: estimates how long each kernel takes over a product, and how best to apply
/// split-K. parameters.hpp has its constants and its unit.

#include <algorithm>

#include "linalg/device/parameters.hpp"
#include "linalg/device/products/main_loops/slice_loader.hpp"
#include "linalg/device/products/matmul_jobs.hpp"

namespace penta::linalg::gpu {

struct MatmulPlan {
  SplitK split_k;
  double cost;
};

/// Cuts all but the first `whole` tiles into at most `count` parts, at multiples of `step`.
inline SplitK even_split_k(int tiles, int whole, Index depth, Index count, int step) {
  constexpr Index deepest = Index{1} << 30;  // a team counts its depth in an int
  if (depth > deepest) whole = 0, count = std::max(count, blocks_to_cover(depth, deepest));
  const Index even = round_up(blocks_to_cover(depth, count), step);
  if (even >= depth) return {.whole = tiles};
  return {whole, static_cast<int>(blocks_to_cover(depth, even)), even};
}

/// Copies of single elements take more instructions, in proportion to the tile's rows or columns.
template <class Shape>
double unaligned_slowdown(Access access) {
  const int lines = (access.wide_a() ? 0 : Shape::rows) + (access.wide_b() ? 0 : Shape::cols);
  return 1 + Shape::sizes.unaligned * lines / (Shape::rows + Shape::cols);
}

/// Teams run in waves, and the last wave may leave many multiprocessors idle (wave quantisation).
/// Split-K can fill it, but the partial sums must be stored, and reduced by a second kernel.
/// Planning can take a tenth of a small product's time, so it skips what cannot cost less than
/// `to_beat`.
template <class Shape>
MatmulPlan plan_tiles(ProductSize size, Access access, int multiprocessors, bool with_split_k,
                      double to_beat) {
  using T = typename Shape::Element;
  constexpr ProductCosts costs = parameters<T>.products;
  constexpr double area = Shape::rows * Shape::cols;

  const int tiles = TileGrid(size, Shape::rows, Shape::cols).count();
  const int slots = multiprocessors * Shape::teams_per_sm;
  const double slowdown = unaligned_slowdown<Shape>(access);
  const auto waves = [&](int jobs, Index depth) {
    const Index count = blocks_to_cover(jobs, multiprocessors);
    // A wave with fewer teams than a multiprocessor holds hides less latency.
    const Index partial = multiprocessors == 1 ? count : count % Shape::teams_per_sm != 0 ? 1 : 0;
    return (count + partial * Shape::sizes.low_occupancy) * area *
           (slowdown * static_cast<double>(depth) + Shape::overhead) / Shape::speed;
  };
  const auto plan = [&](Index count) {
    const SplitK split_k =
        even_split_k(tiles, tiles / slots * slots, size.depth, count, Shape::depth);
    const int parts = split_k.jobs(tiles) - split_k.whole;
    const double adding =
        parts == 0 ? 0 : costs.split_k_launch + parts * area * (costs.split_k_per_byte * sizeof(T));
    return MatmulPlan{split_k,
                      waves(split_k.whole, size.depth) + waves(parts, split_k.depth) + adding};
  };

  MatmulPlan best = plan(1);
  const int last_wave = tiles % slots;
  if (!with_split_k || last_wave == 0) return best;
  const Index most = std::min<Index>(size.depth / costs.least_split_depth, 4 * slots / last_wave);
  const double one_tile = area / Shape::speed * static_cast<double>(size.depth);
  for (const int wanted : {slots / last_wave, multiprocessors / last_wave, 8, 6, 5, 4, 3, 2}) {
    const Index count = std::min<Index>(wanted, most);
    const double left = std::min(to_beat, best.cost) - costs.split_k_launch;
    if (count < 2 || left * static_cast<double>(count) <= one_tile) continue;
    const MatmulPlan split = plan(count);
    if (split.cost < best.cost) best = split;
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

/// Its teams are so small that waves hardly matter.
template <class Kernel, class T>
double sliced_k_cost(ProductSize size, int multiprocessors) {
  return std::max(1.0, waves_of<Kernel>(size, 1) / multiprocessors) * Kernel::rows * Kernel::cols *
         static_cast<double>(size.depth + Kernel::depth) / parameters<T>.products.sliced_k_speed;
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
