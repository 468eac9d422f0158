#pragma once

/// Chooses a tile for a factorisation or a triangular solve, and launches it.

#include <algorithm>
#include <optional>

#include "linalg/device/factor_kernel.hpp"
#include "linalg/device/shapes.hpp"
#include "linalg/device/vector_solve_kernel.hpp"
#include "linalg/device/workspace.hpp"

namespace penta::linalg::gpu {

/// Small matrices wait for the chain of diagonal tiles, which is shorter with medium ones.
template <class T, class Use>
auto with_factor_shape(Index rows, Index cols, const Tuning& tuning, Use use) {
  const Index least_large = tuning.one_team ? 1024 : 6144;
  const bool large = std::min(rows, cols) >= 1024 && rows * cols >= least_large * least_large;
  return with_shape<FactorKernel, LargeTile<T>>(tuning, large, use);
}

template <class Shape>
Index factor_teams(const Kokkos::Cuda& exec, Index rows, Index cols, bool one_team) {
  if (one_team) return 1;
  const Index tiles = blocks_to_cover(rows, Shape::rows) * blocks_to_cover(cols, Shape::cols);
  return std::min<Index>(tiles, multiprocessors(exec) * FactorKernel<Shape>::resident);
}

template <class Shape, class T>
void launch_tiles(const char* label, const Kokkos::Cuda& exec, Workspace& workspace,
                  FactorProblem<T> problem, Index teams) {
  const Index counts = blocks_to_cover(problem.result.rows, Shape::rows) +
                       blocks_to_cover(problem.result.cols, Shape::cols);
  problem.board =
      static_cast<Board*>(workspace.take_filled(sizeof(Board) + counts * sizeof(int), 0));
  problem.access = access_for(problem.left, problem.right);
  launch(label, exec, teams, FactorKernel<Shape>{problem});
}

template <class Shape, class T>
std::optional<BadPivot> factor_tiles(const Kokkos::Cuda& exec, Factorisation method, MatrixRef<T> a,
                                     Index teams) {
  const bool lu = method == Factorisation::lu;
  Workspace workspace(exec);
  BadPivot& bad_pivot = workspace.bad_pivot();
  bad_pivot = {.row = -1};
  const FactorProblem<T> problem{.job = lu ? Job::lu : Job::cholesky,
                                 .result = a,
                                 .left = a.as_const(),
                                 .right = lu ? a.as_const().transposed() : a.as_const(),
                                 .unit_left = lu,
                                 .bad_pivot = &bad_pivot};
  launch_tiles<Shape>(lu ? "penta::lu" : "penta::cholesky", exec, workspace, problem, teams);
  exec.fence();
  return bad_pivot.row < 0 ? std::nullopt : std::optional(bad_pivot);
}

template <class Shape, class T>
void solve_tiles(const Kokkos::Cuda& exec, Triangular<T> lower, MatrixRef<T> b, Index teams) {
  Workspace workspace(exec);
  const FactorProblem<T> problem{.job = Job::solve,
                                 .result = b,
                                 .left = lower.matrix,
                                 .right = b.as_const().transposed(),
                                 .unit_left = lower.unit_diagonal};
  launch_tiles<Shape>("penta::solve_columns", exec, workspace, problem, teams);
}

template <class T>
void solve_vector(const Kokkos::Cuda& exec, Triangular<T> lower, MatrixRef<T> b, bool one_team) {
  using Kernel = VectorSolveKernel<T>;
  Workspace workspace(exec);
  auto* const words = static_cast<std::uint64_t*>(
      workspace.take_filled((b.rows + 1) * sizeof(std::uint64_t), 0xff));
  const Index teams = std::min<Index>(blocks_to_cover(b.rows, Kernel::band),
                                      one_team ? 1 : multiprocessors(exec) * Kernel::resident);
  launch(
      "penta::solve_vector", exec, teams,
      Kernel{lower.matrix, lower.unit_diagonal, b, words, reinterpret_cast<int*>(words + b.rows)});
}

/// The same matrix with its last row first.
template <class T>
MatrixRef<T> upside_down(MatrixRef<T> matrix) {
  return {&matrix(matrix.rows - 1, 0), matrix.rows, matrix.cols, -matrix.row_stride,
          matrix.col_stride};
}

template <class T>
void solve(const Kokkos::Cuda& exec, Triangular<T> triangle, MatrixRef<T> b, const Tuning& tuning) {
  // An upper triangular system is a lower one with its equations and unknowns in reverse.
  if (!triangle.lower) {
    triangle.matrix = upside_down(upside_down(triangle.matrix).transposed()).transposed();
    b = upside_down(b);
  }
  with_factor_shape<T>(b.rows, b.cols, tuning, [&]<class Shape>(Shape /*shape*/) {
    constexpr Index most_vectors = 4;  // with more, one pass in tiles is faster
    if (b.cols > most_vectors) {
      return solve_tiles<Shape>(exec, triangle, b,
                                factor_teams<Shape>(exec, b.rows, b.cols, tuning.one_team));
    }
    for (Index col = 0; col < b.cols; ++col) {
      solve_vector(exec, triangle, b.block(0, col, b.rows, 1), tuning.one_team);
    }
  });
}

}  // namespace penta::linalg::gpu
