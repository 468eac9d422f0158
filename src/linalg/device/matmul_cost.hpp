#pragma once

/// Estimates how long each kernel takes over a product, and how best to cut its depth into layers.
/// A cost is a time, counted in the multiply-adds that one multiprocessor could do in it: about
/// 250,000 a microsecond. The constants were fitted to an H100.

#include <algorithm>

#include "linalg/device/matmul_jobs.hpp"

namespace penta::linalg::gpu {

struct MatmulPlan {
  Layers layers;
  double cost;
};

/// Cuts all but the first `whole` tiles into at most `count` layers, at multiples of `step`.
inline Layers even_layers(int tiles, int whole, Index depth, Index count, int step) {
  constexpr Index deepest = Index{1} << 30;  // a team counts its depth in an int
  if (depth > deepest) whole = 0, count = std::max(count, blocks_to_cover(depth, deepest));
  const Index even = round_up(blocks_to_cover(depth, count), step);
  if (even >= depth) return {.whole = tiles};
  return {whole, static_cast<int>(blocks_to_cover(depth, even)), even};
}

/// Teams run in rounds, and the last round may leave many multiprocessors idle. Layers can fill
/// it, but their sums must be stored, and added by a second kernel.
template <class Shape>
MatmulPlan plan_tiles(ProductSize size, int multiprocessors, bool with_layers) {
  constexpr double alone = 1.15;  // a team that was meant to share its multiprocessor
  constexpr double second_kernel = 1.75e6;
  constexpr double partial_sum = 0.1 * sizeof(typename Shape::Element);
  constexpr Index thinnest = 128;
  constexpr double area = Shape::rows * Shape::cols;

  const int tiles = TileGrid(size, Shape::rows, Shape::cols).count();
  const int places = multiprocessors * Shape::resident;
  const auto rounds = [&](int jobs, Index depth) {
    const auto count = static_cast<double>(blocks_to_cover(jobs, multiprocessors));
    return (Shape::resident > 1 && (count == 1 || multiprocessors == 1) ? alone : 1) * count *
           area * static_cast<double>(depth + Shape::overhead) / Shape::speed;
  };
  const auto plan = [&](Index count) {
    const Layers layers =
        even_layers(tiles, tiles / places * places, size.depth, count, Shape::depth);
    const int parts = layers.jobs(tiles) - layers.whole;
    const double adding = parts == 0 ? 0 : second_kernel + parts * area * partial_sum;
    return MatmulPlan{layers,
                      rounds(layers.whole, size.depth) + rounds(parts, layers.depth) + adding};
  };

  MatmulPlan best = plan(1);
  const int last_round = tiles % places;
  if (!with_layers || last_round == 0) return best;
  const Index most = std::min<Index>(size.depth / thinnest, 4 * places / last_round);
  for (const int count : {2, 3, 4, 5, 6, 8, multiprocessors / last_round, places / last_round}) {
    const MatmulPlan layered = plan(std::max<Index>(1, std::min<Index>(count, most)));
    if (layered.cost < best.cost) best = layered;
  }
  return best;
}

/// A matrix times a vector is bound by memory, and many short jobs keep that busy to the end.
inline Layers plan_matvec(int tiles, Index depth, int multiprocessors) {
  constexpr Index jobs_a_multiprocessor = 32;
  constexpr int thinnest = 1024;
  const Index wanted = multiprocessors == 1 ? 1 : jobs_a_multiprocessor * multiprocessors / tiles;
  return even_layers(tiles, 0, depth, std::max<Index>(1, std::min(wanted, depth / thinnest)), 512);
}

/// The product on FP16 tensor cores, in tiles of `grid`, with the splitting of its operands.
inline double wgmma_cost(ProductSize size, const TileGrid& grid, int multiprocessors) {
  constexpr double speed = 4;
  constexpr Index overhead = 200;
  constexpr double split_an_element = 1.15;
  constexpr double six_more_launches = 6e6;
  const Index rounds = blocks_to_cover(grid.count(), multiprocessors);
  return static_cast<double>(rounds * grid.tile_size()) *
             static_cast<double>(size.depth + overhead) / speed +
         split_an_element * static_cast<double>((size.rows + size.cols) * size.depth) +
         six_more_launches;
}

}  // namespace penta::linalg::gpu
