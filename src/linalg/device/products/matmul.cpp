/// Chooses the kernel for a product.

#include "linalg/device/products/matmul.hpp"

#include <cstdlib>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "linalg/device/pooled_memory.hpp"
#include "linalg/device/products/emulation.hpp"
#include "linalg/device/products/matmul_kernel.hpp"
#include "linalg/device/products/matmul_launch.hpp"
#include "linalg/device/products/matvec_kernel.hpp"
#include "linalg/device/products/realign.hpp"
#include "linalg/device/products/sliced_k_kernel.hpp"
#include "linalg/device/products/tf32_matmul.hpp"
#include "linalg/device/shapes.hpp"

namespace penta::linalg::gpu {
namespace {

/// A kernel that needs no packed operands.
template <class T>
struct Choice {
  MatmulPlan plan{.cost = std::numeric_limits<double>::infinity()};
  void (*launch)(const Kokkos::Cuda&, const MatmulProblem<T>&, SplitK, TileMask,
                 bool one_team) = nullptr;
  LaunchShape (*describe)(Index teams) = nullptr;
  Index teams = 0;
  Index realigned_bytes = 0;  ///< if the operands are first to be copied into aligned lines
};

template <class T>
void launch_sliced_k(const Kokkos::Cuda& exec, const MatmulProblem<T>& problem, SplitK /*split_k*/,
                     TileMask /*only*/, bool /*one_team*/) {
  const TileGrid grid = grid_for<SlicedKKernel<T>>(problem.size());
  launch("penta::matmul::sliced_k", exec, grid.count(), SlicedKKernel<T>{problem, grid});
}

/// Keeps the cheapest of the kernels that it is shown and that are allowed.
template <class T>
struct Chooser {
  const Kokkos::Cuda& exec;
  ProductSize size;
  Tuning tuning;
  /// Leaves only the native tiles without split-K, which take a TileMask and need no Workspace.
  bool whole_tiles;
  Alignment alignment;
  Choice<T> best = {};

  [[nodiscard]] int processors() const { return tuning.one_team ? 1 : multiprocessors(exec); }

  template <class Shape, class Launch>
  void offer_tiles(bool with_split_k, Launch launch, double extra_cost = 0) {
    MatmulPlan plan =
        plan_tiles<Shape>(size, alignment, processors(), with_split_k, best.plan.cost);
    plan.cost += extra_cost;
    if (plan.cost >= best.plan.cost) return;
    best = {plan, launch, describe<Shape>, plan.split_k.jobs(grid_for<Shape>(size).count())};
  }

  /// A shape's speed holds only if all its resident teams have room. Returns whether they do.
  template <class Shape>
  bool consider() {
    if (!allows<MatmulKernel<Shape>>(exec, tuning, Shape::teams_per_sm)) return false;
    offer_tiles<Shape>(!whole_tiles && !tuning.one_team, TileLaunch<Shape>::run);
    return true;
  }

  void consider_tf32() {
    if (size.depth >= TensorTf32::least_depth && allows<MatmulKernel<Tf32Tile>>(exec, tuning)) {
      offer_tiles<Tf32Tile>(false, multiply_by_tf32<Tf32Tile, CompactTile<T>>,
                            tf32_search_cost(size));
    }
  }

  void consider_sliced_k() {
    using Kernel = SlicedKKernel<T>;
    static_assert(scratch_bytes<Kernel> <= small_scratch_bytes);
    if (whole_tiles || tuning.one_team || size.depth > deepest_job) return;
    const double cost = sliced_k_cost<Kernel, T>(size, processors());
    if (cost >= best.plan.cost || best.launch == nullptr) return;
    best = {MatmulPlan{.cost = cost}, launch_sliced_k<T>, describe<Kernel>,
            grid_for<Kernel>(size).count()};
  }

  Choice<T> choose() {
    if constexpr (built_for_tensor_cores) {
      if (uses_tensor_cores(exec, tuning)) consider_tensor_cores();
    }
    if (best.launch == nullptr) {
      if constexpr (std::is_same_v<T, double>) consider<PortableDeepTile>();
      consider<PortableLargeTile<T>>();
      consider<PortableTile<T>>();
    }
    if (best.launch == nullptr) throw ResourceError("this GPU has too little shared memory");
    return best;
  }

  /// The kernels for small products come first, since they rule out most plans of the others.
  void consider_tensor_cores() {
    if constexpr (std::is_same_v<T, double>) {
      if (!consider<TinyDeepTile>()) consider<TinyTile<T>>();
      consider_sliced_k();
      // Deep or side by side, narrow tiles would wait for memory.
      if (size.cols <= NarrowTile<T>::cols &&
          size.depth <= parameters<T>.products.most_narrow_depth) {
        consider<NarrowTile<T>>();
      }
      consider<MediumTile<T>>();
      consider<SmallTile<T>>();
      consider<Medium3TeamsTile>();
      consider<LargeTile<T>>();
      if (!consider<HalfTile>()) consider<CompactTile<T>>();
    } else {
      consider<TinyTile<T>>();
      consider_sliced_k();
      consider<MediumTile<T>>();
      consider<NarrowTile<T>>();
      consider<CompactTile<T>>();
      if (!tuning.exact_products && !whole_tiles) consider_tf32();
    }
  }
};

/// Few columns have kernels of their own, and few rows are turned into them.
bool has_few_rows(Index rows, Index cols) {
  return rows <= NarrowTile<double>::cols && rows < cols;
}

/// Cᵀ = Bᵀ Aᵀ is the same product. Takes the form with few columns, or else with a row-major C.
template <class T>
MatmulProblem<T> canonicalize(MatmulProblem<T> problem) {
  const MatrixRef<T> c = problem.c;
  const bool column_major = std::abs(c.row_stride) < std::abs(c.col_stride);
  if (problem.diagonals >= c.cols &&
      (has_few_rows(c.rows, c.cols) || (column_major && !has_few_rows(c.cols, c.rows)))) {
    std::swap(problem.a, problem.b_transposed);
    problem.c = c.transposed();
    problem.diagonals = all_diagonals;
  }
  return problem;
}

template <class T>
MatmulJobs<T> matvec_jobs(const Kokkos::Cuda& exec, const MatmulProblem<T>& problem,
                          bool one_team) {
  const TileGrid grid(problem.c.rows, 1, MatvecKernel<T>::rows_per_team(problem.a), 1);
  return {problem, grid,
          plan_matvec<T>(grid.count(), problem.depth(), one_team ? 1 : multiprocessors(exec))};
}

template <class T>
Choice<T> choose(const Kokkos::Cuda& exec, const MatmulProblem<T>& problem, const Tuning& tuning,
                 bool whole_tiles, bool may_realign) {
  const auto best_with = [&](Alignment alignment) {
    return Chooser<T>{exec, problem.size(), tuning, whole_tiles, alignment}.choose();
  };
  const Choice<T> as_given = best_with(Alignment::of(problem));
  const auto bytes = static_cast<Index>(Realignment<T>(problem).elements() * sizeof(T));
  // Aligned operands save no more than two fifths of the time.
  if (!may_realign || tuning.one_team || bytes == 0 || bytes > most_packed_bytes<T>(exec) ||
      realignment_cost<T>(bytes) > 0.4 * as_given.plan.cost) {
    return as_given;
  }
  Choice<T> realigned = best_with({.staged = needs_staging(problem.c)});
  realigned.realigned_bytes = bytes;
  realigned.plan.cost += realignment_cost<T>(bytes);
  return realigned.plan.cost < as_given.plan.cost ? realigned : as_given;
}

/// The emulation that would finish before the chosen kernel, if there is one.
template <class T>
std::optional<Emulation<T>> faster_emulation(const Kokkos::Cuda& exec, ProductSize size,
                                             const Tuning& tuning, const Choice<T>& choice) {
  std::optional<Emulation<T>> emulation = emulation_for<T>(exec, size, tuning);
  if (emulation && emulation->cost >= choice.plan.cost) emulation.reset();
  return emulation;
}

/// Without the memory for aligned copies, the same kernel reads the operands where they lie.
template <class T>
void launch_choice(const Kokkos::Cuda& exec, MatmulProblem<T> problem, const Choice<T>& choice,
                   TileMask only, bool one_team) {
  std::optional<PooledMemory> memory;
  if (choice.realigned_bytes > 0 &&
      memory.emplace(exec, choice.realigned_bytes).data() != nullptr) {
    problem = Realignment<T>(problem).copy_to(static_cast<T*>(memory->data()), exec);
  }
  choice.launch(exec, problem, choice.plan.split_k, only, one_team);
}

template <class T>
void multiply_in_tiles(const Kokkos::Cuda& exec, const MatmulProblem<T>& problem,
                       const Tuning& tuning, ErrorBound bound, bool whole_tiles) {
  const Choice<T> choice = choose(exec, problem, tuning, whole_tiles, true);
  if (const auto emulation = faster_emulation(exec, problem.size(), tuning, choice)) {
    // The fallback usually has nothing to do, which only the device knows. So it copies nothing.
    const auto fallback = [&](const MatmulProblem<T>& part, TileMask mask) {
      launch_choice(exec, part, choose(exec, part, tuning, true, false), mask, tuning.one_team);
    };
    if (emulation->run({exec, problem, bound, tuning.one_team, fallback})) return;
  }
  launch_choice(exec, problem, choice, {}, tuning.one_team);
}

}  // namespace

template <class T>
void multiply(const Kokkos::Cuda& exec, MatmulProblem<T> problem, const Tuning& tuning,
              ErrorBound bound) {
  require_gpu_tuning(tuning);
  problem = canonicalize(problem);
  if (problem.c.cols > 1) return multiply_in_tiles(exec, problem, tuning, bound, false);
  launch_jobs(exec, matvec_jobs(exec, problem, tuning.one_team), tuning.one_team,
              [](const MatmulJobs<T>& jobs) { return MatvecKernel<T>{jobs}; });
}

template <class T>
void update_trailing(const Kokkos::Cuda& exec, MatmulProblem<T> problem, const Tuning& tuning) {
  multiply_in_tiles(exec, canonicalize(problem), tuning, ErrorBound::normwise, true);
}

template <class T>
LaunchShape product_shape(const Kokkos::Cuda& exec, ProductSize size, const Tuning& tuning) {
  require_gpu_tuning(tuning);
  const MatmulProblem<T> problem =
      canonicalize<T>({.a = {nullptr, size.rows, size.depth, size.depth, 1},
                       .b_transposed = {nullptr, size.cols, size.depth, 1, size.cols},
                       .c = {nullptr, size.rows, size.cols, size.cols, 1}});
  if (problem.c.cols == 1) {
    return {tuning.one_team ? 1 : matvec_jobs(exec, problem, false).count(),
            MatvecKernel<T>::threads, "matrix times vector"};
  }
  const Choice<T> choice = choose(exec, problem, tuning, false, true);
  if (const auto emulation = faster_emulation(exec, problem.size(), tuning, choice)) {
    return emulation->shape;
  }
  return choice.describe(tuning.one_team ? 1 : choice.teams);
}

template void multiply(const Kokkos::Cuda&, MatmulProblem<float>, const Tuning&, ErrorBound);
template void multiply(const Kokkos::Cuda&, MatmulProblem<double>, const Tuning&, ErrorBound);
template void update_trailing(const Kokkos::Cuda&, MatmulProblem<float>, const Tuning&);
template void update_trailing(const Kokkos::Cuda&, MatmulProblem<double>, const Tuning&);
template LaunchShape product_shape<float>(const Kokkos::Cuda&, ProductSize, const Tuning&);
template LaunchShape product_shape<double>(const Kokkos::Cuda&, ProductSize, const Tuning&);

}  // namespace penta::linalg::gpu
