/// A matmul variant of your own, in plain Kokkos. Copy this file, and name the copy when you
/// configure; the variant is called after it:
///
///   cp templates/matmul.cpp ~/mine.cpp
///   cmake --preset openmp -DPENTA_VARIANTS=~/mine.cpp && cmake --build --preset openmp
///   build/openmp/penta verify matmul --variant mine
///
/// The kernel that it starts with is that of `naive`. docs/own-kernel.md says more.

#include <Kokkos_Core.hpp>

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {
namespace {  // keep your code in here, where its names cannot clash with another variant's

/// Write every element of C = A B. `Exec` is the back end, and T is float or double.
template <class Exec, class T>
void multiply(Exec exec, Product<T> m, const Launch& launch) {
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> a(m.a, m.rows, m.depth);
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> b(m.b, m.depth, m.cols);
  const Kokkos::View<T**, Kokkos::LayoutRight, Exec> c(m.c, m.rows, m.cols);
  const Block block = launch.block;
  const Index teams_across = launch.grid_cols;

  // On a CPU a team is one thread, and TeamThreadRange makes it loop over the block.
  using Policy = Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<max_block, 1>>;
  const Policy policy(exec, league_size(launch.grid_rows * teams_across),
                      is_host<Exec> ? 1 : block.size());
  Kokkos::parallel_for(
      PENTA_OWN_NAME, policy, KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block.size()), [&](int thread) {
          const Index i = team.league_rank() / teams_across * block.rows + thread / block.cols;
          const Index j = team.league_rank() % teams_across * block.cols + thread % block.cols;
          if (i >= m.rows || j >= m.cols) return;
          T sum = 0;
          for (Index l = 0; l < m.depth; ++l) sum += a(i, l) * b(l, j);
          c(i, j) = sum;
        });
      });
}

/// Not timed. To take only some blocks, use choose_legal_block(request, {{16, 16}, {32, 32}}).
Solver set_up(const Request& request, const Problem& problem) {
  const Launch launch = problem.covered_by(choose_block(request, {16, 16}));
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const auto kernel = [=](Product<T> m) { multiply(exec, m, launch); };
    return make_solver<T>(request, problem, kernel, launch);
  });
}

}  // namespace

Variants PENTA_OWN_VARIANTS() {
  return {{{.name = PENTA_OWN_NAME, .description = "A kernel of your own."}, set_up}};
}

}  // namespace penta::matmul_workload
