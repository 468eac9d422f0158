#pragma once

/// Chooses a tile for a product, and launches it.

#include <algorithm>
#include <type_traits>

#include "linalg/device/matmul_kernel.hpp"
#include "linalg/device/shapes.hpp"
#include "linalg/device/workspace.hpp"

namespace penta::linalg::gpu {

/// Adds the layers of a product, in a fixed order.
template <class T>
struct AddLayersKernel {
  static constexpr int threads = 256;
  static constexpr int resident = 1;
  struct Scratch {};

  const T* layers;
  int count;
  MatrixRef<T> c;

  PENTA_DEVICE void operator()(const Team& team) const {
    const Index size = c.rows * c.cols;
    for (Index e = Index{team.index} * threads + team.thread; e < size; e += team.count * threads) {
      double sum = 0;
#pragma unroll 8
      for (int layer = 0; layer < count; ++layer) sum += layers[layer * size + e];
      c(e / c.cols, e % c.cols) = static_cast<T>(sum);
    }
  }
};

/// How a product is cut into jobs for teams.
template <class Shape>
struct MatmulPlan {
  Index layer_depth;
  int layers;
  Index teams;

  MatmulPlan(const Kokkos::Cuda& exec, Index rows, Index cols, Index depth, bool one_team) {
    constexpr Index thinnest = 256;  // below this, adding the layers costs more than they save
    constexpr Index thickest = Index{1} << 30;  // a team counts its depth in an int
    const Index tiles = tiles_covering<Shape>(rows, cols);
    const Index wanted =
        one_team ? 1 : std::max<Index>(1, multiprocessors(exec) * Shape::resident / tiles);
    const Index even = blocks_to_cover(blocks_to_cover(depth, wanted), Shape::depth) * Shape::depth;
    layer_depth = std::clamp(even, thinnest, thickest);
    layers = static_cast<int>(blocks_to_cover(depth, layer_depth));
    teams = one_team ? 1 : tiles * layers;
  }
};

template <class Shape, class T>
void multiply(const Kokkos::Cuda& exec, MatrixRef<const T> a, MatrixRef<const T> b, MatrixRef<T> c,
              bool one_team) {
  // Cᵀ = Bᵀ Aᵀ turns column-major operands into row-major ones.
  if (std::abs(a.row_stride) < std::abs(a.col_stride) &&
      std::abs(b.row_stride) < std::abs(b.col_stride)) {
    return multiply<Shape>(exec, b.transposed(), a.transposed(), c.transposed(), one_team);
  }
  const MatmulPlan<Shape> plan(exec, c.rows, c.cols, a.cols, one_team);
  MatmulProblem<T> problem{a,
                           b.transposed(),
                           c,
                           access_for(a, b.transposed()),
                           plan.layers,
                           plan.layer_depth,
                           c.rows * c.cols};
  if (plan.layers == 1)
    return launch("penta::matmul", exec, plan.teams, MatmulKernel<Shape>{problem});

  Workspace workspace(exec);
  T* const layers = static_cast<T*>(workspace.take(plan.layers * problem.layer_stride * sizeof(T)));
  problem.c = {layers, c.rows, c.cols, c.cols, 1};
  launch("penta::matmul", exec, plan.teams, MatmulKernel<Shape>{problem});
  const Index adders = one_team ? 1 : blocks_to_cover(c.rows * c.cols, AddLayersKernel<T>::threads);
  launch("penta::matmul::add_layers", exec, adders, AddLayersKernel<T>{layers, plan.layers, c});
}

/// Calls `use` with the shape that should finish first. Large tiles are faster, unless their last
/// round leaves many multiprocessors idle, or much of them hangs over the edge.
template <class T, class Use>
auto with_matmul_shape(const Kokkos::Cuda& exec, Index rows, Index cols, Index depth,
                       const Tuning& tuning, Use use) {
  constexpr bool split = std::is_same_v<T, float>;
  using Biggest = std::conditional_t<split, SplitTile, LargeTile<T>>;
  constexpr double medium_rounds_a_large = split ? 2.8 : 3.5;  // as measured on an H100
  const Index places = tuning.one_team ? 1 : multiprocessors(exec);
  const auto large_rounds = blocks_to_cover(tiles_covering<Biggest>(rows, cols), places);
  const auto medium_rounds = blocks_to_cover(tiles_covering<MediumTile<T>>(rows, cols), places);
  const bool large = static_cast<double>(large_rounds) * medium_rounds_a_large <
                         static_cast<double>(medium_rounds) &&
                     depth >= (split ? TensorSplit::least_depth : Biggest::rows);
  return with_shape<MatmulKernel, Biggest>(tuning, large, use);
}

}  // namespace penta::linalg::gpu
