#pragma once

/// Chooses a tile for a factorisation or a triangular solve, and launches it.

#include <algorithm>
#include <cstddef>
#include <optional>

#include "linalg/device/factorisations/factor_kernel.hpp"
#include "linalg/device/factorisations/vector_solve_kernel.hpp"
#include "linalg/device/products/emulation.hpp"
#include "linalg/device/products/matmul.hpp"
#include "linalg/device/shapes.hpp"
#include "linalg/device/workspace.hpp"

namespace penta::linalg::gpu {

/// Calls `use` with the best shape that the tuning, the device and Kokkos allow. Small matrices
/// are bound by the critical path through the diagonal tiles, which is shorter with medium ones.
template <class T, class Use>
auto with_factor_shape(const Kokkos::Cuda& exec, Index rows, Index cols, const Tuning& tuning,
                       Use use) {
  require_gpu_tuning(tuning);
  if constexpr (built_for_tensor_cores) {
    if (uses_tensor_cores(exec, tuning)) {
      constexpr FactorParameters limits = parameters<T>.factor;
      const Index order = tuning.one_team ? limits.least_large_side : limits.least_large_order;
      const bool large =
          std::min(rows, cols) >= limits.least_large_side && rows * cols >= order * order;
      if (large && allows<FactorKernel<LargeTile<T>>>(exec, tuning)) return use(LargeTile<T>{});
      if (allows<FactorKernel<MediumTile<T>>>(exec, tuning)) return use(MediumTile<T>{});
      static_assert(scratch_bytes<FactorKernel<SmallTile<T>>> <= small_scratch_bytes);
      return use(SmallTile<T>{});
    }
  }
  static_assert(scratch_bytes<FactorKernel<PortableTile<T>>> <= small_scratch_bytes);
  return use(PortableTile<T>{});
}

/// A second team on a multiprocessor slows the critical path, and pays only if there are many
/// tiles.
template <class Shape>
Index factor_teams(const Kokkos::Cuda& exec, Index rows, Index cols, bool one_team) {
  if (one_team) return 1;
  constexpr Index tiles_to_share = parameters<typename Shape::Element>.factor.least_tiles_to_share;
  const Index tiles = tiles_covering<Shape>(rows, cols);
  const int teams_per_sm = tiles >= tiles_to_share ? FactorKernel<Shape>::teams_per_sm : 1;
  return std::min<Index>(tiles, multiprocessors(exec) * teams_per_sm);
}

template <class Shape, class T>
std::size_t flag_bytes(MatrixRef<T> result) {
  const Index counts =
      blocks_to_cover(result.rows, Shape::rows) + blocks_to_cover(result.cols, Shape::cols);
  return sizeof(DependencyFlags) + counts * sizeof(int);
}

/// The emulation for the trailing updates of a matrix with so many rows left, if it would have any.
/// The errors of Cholesky are normwise anyway: it does not matter how its rows and columns are
/// scaled. That is not so for LU, which stays native, as does a lone team.
template <class T>
std::optional<Emulation<T>> trailing_emulation(const Kokkos::Cuda& exec, Factorisation method,
                                               Index rows, const Tuning& tuning) {
  if (method != Factorisation::cholesky || tuning.one_team) return std::nullopt;
  std::optional<Emulation<T>> emulation = emulation_for<T>(exec, {rows, rows, rows}, tuning);
  if (emulation && rows <= emulation->cholesky.most_at_once) emulation.reset();
  return emulation;
}

/// Left-looking teams each stream their own row of tiles from memory, and in a very large matrix
/// that, not arithmetic, is the limit. So panels are split off until the rest is small enough, and
/// the trailing update is left to the matmul kernel, whose teams share what they read. That pays
/// sooner with 64 x 64 tiles, and sooner still if the update is emulated.
template <class T>
Panels panels_for(const Kokkos::Cuda& exec, Factorisation method, Index rows,
                  const Tuning& tuning) {
  if (const auto emulation = trailing_emulation<T>(exec, method, rows, tuning)) {
    Panels panels = emulation->cholesky;
    panels.width = std::min(panels.width, std::max(rows / 3 / panels.leaf, Index{1}) * panels.leaf);
    return panels;
  }
  const Panels panels = with_factor_shape<T>(exec, rows, rows, tuning, [&]<class Shape>(Shape) {
    constexpr FactorParameters limits = parameters<T>.factor;
    if (Shape::kind == TileKind::large) return tuning.one_team ? Panels{rows} : limits.large_panels;
    if (tuning.one_team) return limits.one_team_panels;
    return Shape::MicroKernel::uses_cp_async ? limits.medium_panels : limits.portable_panels;
  });
  return rows <= panels.most_at_once ? Panels{rows} : panels;
}

template <class T>
struct CopyColumnKernel {
  static constexpr int threads = 256;
  static constexpr int teams_per_sm = 1;
  struct Scratch {};

  MatrixRef<const T> from;
  T* to;

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    for (Index i = team.index * threads + team.thread; i < from.rows; i += team.count * threads) {
      to[i] = from(i, 0);
    }
  }
};

/// Queues a blocked right-looking factorisation, whose panels are left-looking launches.
template <class T>
class BlockedFactorisation {
 public:
  /// A bad pivot goes to `status`, in the device's memory, as in batched::cholesky(); or, if that
  /// is null, to the workspace's bad_pivot().
  BlockedFactorisation(const Kokkos::Cuda& exec, Workspace& workspace, Factorisation method,
                       MatrixRef<T> a, int* status, const Tuning& tuning)
      : exec_(exec),
        workspace_(workspace),
        method_(method),
        a_(a),
        status_(status),
        tuning_(tuning) {}

  void queue() {
    const Index n = a_.rows;
    flags_ = static_cast<DependencyFlags*>(workspace_.take(bytes_ + n * sizeof(T)));
    workspace_.fill(flags_, bytes_, 0);
    if (status_ != nullptr) workspace_.fill(status_, sizeof(int), 0);
    if (!trailing_emulation<T>(exec_, method_, n, tuning_)) tuning_.exact_products = true;

    for (Index first = 0; first < n;) {
      const Panels panels = panels_for<T>(exec_, method_, n - first, tuning_);
      const Index end = first + panels.width;
      if (first == 0 && end < n) keep_diagonal();
      factor_columns(first, end, panels.leaf);
      if (end < n) update(first, end, n);
      first = end;
    }
  }

 private:
  [[nodiscard]] bool lu() const { return method_ == Factorisation::lu; }
  [[nodiscard]] MatrixRef<const T> left() const { return a_.as_const(); }
  [[nodiscard]] MatrixRef<const T> right() const { return lu() ? left().transposed() : left(); }

  /// An update changes the rest of the diagonal, from which the pivots' limits come.
  void keep_diagonal() {
    using Copy = CopyColumnKernel<T>;
    T* const copy = reinterpret_cast<T*>(flags_) + bytes_ / sizeof(T);
    launch("penta::copy_diagonal", exec_,
           tuning_.one_team ? 1 : blocks_to_cover(a_.rows, Copy::threads), Copy{diagonal_, copy});
    diagonal_ = {copy, a_.rows, 1, 1, 1};
  }

  /// Only the panels of Cholesky are ever wider than a leaf.
  void factor_columns(Index first, Index end, Index leaf) {
    if (end - first <= leaf) return factor_leaf(first, end);
    const Index middle = first + round_up((end - first) / 2, leaf);
    factor_columns(first, middle, leaf);
    update(first, middle, end);
    factor_columns(middle, end, leaf);
  }

  void factor_leaf(Index first, Index end) {
    if (first > 0)
      workspace_.fill(&flags_->tickets, bytes_ - offsetof(DependencyFlags, tickets), 0);
    const Index rows = a_.rows - first;
    const MatrixRef<const T> of_left = left().block(first, first, rows, rows);
    const MatrixRef<const T> of_right = right().block(first, first, rows, rows);
    const FactorProblem<T> problem{
        .job = lu() ? Job::lu : Job::cholesky,
        .result = a_.block(first, first, rows, rows),
        .left = of_left,
        .right = of_right,
        .unit_left = lu(),
        .first_pivot = first,
        .pivots = end - first,
        .access = access_for(of_left, of_right),
        .flags = flags_,
        .diagonal = diagonal_,
        .tolerance = pivot_tolerance<T>(a_.rows),
        .bad_row = status_ != nullptr ? status_ : &flags_->bad_row,
        .bad_pivot = status_ != nullptr ? nullptr : &workspace_.bad_pivot()};
    with_factor_shape<T>(exec_, rows, rows, tuning_, [&]<class Shape>(Shape /*shape*/) {
      launch(lu() ? "penta::lu" : "penta::cholesky", exec_,
             factor_teams<Shape>(exec_, rows, rows, tuning_.one_team),
             FactorKernel<Shape>{problem});
    });
  }

  /// Eliminates the columns from `first` to `middle` from those up to `end`.
  void update(Index first, Index middle, Index end) const {
    const Index below = a_.rows - middle;
    update_trailing<T>(exec_,
                       {.a = left().block(middle, first, below, middle - first),
                        .b_transposed = right().block(middle, first, end - middle, middle - first),
                        .c = a_.block(middle, middle, below, end - middle),
                        .alpha = -1,
                        .beta = 1,
                        .diagonals = lu() ? all_diagonals : 0},
                       tuning_);
  }

  const Kokkos::Cuda& exec_;
  Workspace& workspace_;
  Factorisation method_;
  MatrixRef<T> a_;
  int* status_;
  Tuning tuning_;
  MatrixRef<const T> diagonal_ = diagonal_of(a_.as_const());
  std::size_t bytes_ = round_up(flag_bytes<PortableTile<T>>(a_), sizeof(T));  ///< for any tile
  DependencyFlags* flags_ = nullptr;
};

template <class T>
std::optional<BadPivot> factor(const Kokkos::Cuda& exec, Factorisation method, MatrixRef<T> a,
                               const Tuning& tuning) {
  require_gpu_tuning(tuning);
  Workspace workspace(exec);
  BadPivot& bad_pivot = workspace.bad_pivot();
  bad_pivot = {.row = -1};
  BlockedFactorisation<T>(exec, workspace, method, a, nullptr, tuning).queue();
  exec.fence();
  return bad_pivot.row < 0 ? std::nullopt : std::optional(bad_pivot);
}

template <class T>
LaunchShape cholesky_shape(const Kokkos::Cuda& exec, Index n, const Tuning& tuning) {
  LaunchShape shape = with_factor_shape<T>(exec, n, n, tuning, [&]<class Shape>(Shape /*shape*/) {
    return describe<Shape>(factor_teams<Shape>(exec, n, n, tuning.one_team));
  });
  if (const auto emulation = trailing_emulation<T>(exec, Factorisation::cholesky, n, tuning)) {
    shape.kernel += "; trailing updates by " + emulation->shape.kernel;
    shape.method = emulation->shape.method;
  }
  return shape;
}

template <class Shape, class T>
void solve_tiles(const Kokkos::Cuda& exec, Triangular<T> lower, MatrixRef<T> b, Index teams) {
  Workspace workspace(exec);
  auto* const flags = static_cast<DependencyFlags*>(workspace.take(flag_bytes<Shape>(b)));
  workspace.fill(flags, flag_bytes<Shape>(b), 0);
  const MatrixRef<const T> right = b.as_const().transposed();
  launch("penta::solve_columns", exec, teams,
         FactorKernel<Shape>{{.job = Job::solve,
                              .result = b,
                              .left = lower.matrix,
                              .right = right,
                              .unit_left = lower.unit_diagonal,
                              .pivots = b.rows,
                              .access = access_for(lower.matrix, right),
                              .flags = flags}});
}

template <class T>
void solve_vector(const Kokkos::Cuda& exec, Triangular<T> lower, MatrixRef<T> b, bool one_team) {
  using Kernel = VectorSolveKernel<T>;
  Workspace workspace(exec);
  const std::size_t bytes = (b.rows + 1) * sizeof(std::uint64_t);
  auto* const words = static_cast<std::uint64_t*>(workspace.take(bytes));
  workspace.fill(words, bytes, 0xff);
  // More teams would take memory bandwidth from those whose turn is next.
  const Index teams =
      std::min<Index>(blocks_to_cover(b.rows, Kernel::band), one_team ? 1 : multiprocessors(exec));
  launch(
      "penta::solve_vector", exec, teams,
      Kernel{lower.matrix, lower.unit_diagonal, b, words, reinterpret_cast<int*>(words + b.rows)});
}

template <class T>
void solve(const Kokkos::Cuda& exec, Triangular<T> triangle, MatrixRef<T> b, const Tuning& tuning) {
  // An upper triangular system is a lower one with its equations and unknowns in reverse.
  if (!triangle.lower) {
    triangle.matrix = as_lower(triangle);
    b = reverse_rows(b);
  }
  with_factor_shape<T>(exec, b.rows, b.cols, tuning, [&]<class Shape>(Shape /*shape*/) {
    if (b.cols > parameters<T>.factor.most_vector_solves) {
      return solve_tiles<Shape>(exec, triangle, b,
                                factor_teams<Shape>(exec, b.rows, b.cols, tuning.one_team));
    }
    for (Index col = 0; col < b.cols; ++col) {
      solve_vector(exec, triangle, b.block(0, col, b.rows, 1), tuning.one_team);
    }
  });
}

}  // namespace penta::linalg::gpu
