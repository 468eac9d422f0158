/// From simple: a TeamPolicy, in which we choose the threads. A team is CUDA's thread block, and
/// never leaves its multiprocessor. With only one, the rest of the GPU stands idle: this rung is
/// slower, and shows what a single multiprocessor can do.

#include <Kokkos_Core.hpp>

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {
namespace {

template <class Exec, class T>
void multiply_in_one_team(Exec exec, Product<T> m, Block block) {
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> a(m.a, m.rows, m.depth);
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> b(m.b, m.depth, m.cols);
  const Kokkos::View<T**, Kokkos::LayoutRight, Exec> c(m.c, m.rows, m.cols);

  // The launch bounds leave a thread few enough registers for the largest block. On a CPU a team is
  // one thread, and TeamThreadRange makes it loop over the block.
  using Policy = Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<max_block, 1>>;
  const Policy policy(exec, 1, is_host<Exec> ? 1 : block.size());
  Kokkos::parallel_for(
      "penta::matmul::one_team", policy, KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        for (Index top = 0; top < m.rows; top += block.rows) {
          for (Index left = 0; left < m.cols; left += block.cols) {
            Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block.size()), [&](int thread) {
              const Index i = top + thread / block.cols;
              const Index j = left + thread % block.cols;
              if (i >= m.rows || j >= m.cols) return;
              T sum = 0;
              for (Index l = 0; l < m.depth; ++l) sum += a(i, l) * b(l, j);
              c(i, j) = sum;
            });
          }
        }
      });
}

}  // namespace

Solver one_team(const Request& request, const Problem& problem) {
  const Block block = choose_block(request, {32, 32});
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const auto kernel = [=](Product<T> m) { multiply_in_one_team(exec, m, block); };
    return make_solver<T>(request, problem, kernel, Launch{block});
  });
}

}  // namespace penta::matmul_workload
