/// From one-team: every block of C gets a team of its own, so all multiprocessors work.
/// Neighbouring threads take neighbouring columns, which makes their reads of B contiguous. Each
/// multiply-add still needs two loads from global memory.

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
void multiply_naively(Exec exec, Product<T> m, const Launch& launch) {
  const Array<const T**, Exec> a(m.a, m.rows, m.depth);
  const Array<const T**, Exec> b(m.b, m.depth, m.cols);
  const Array<T**, Exec> c(m.c, m.rows, m.cols);
  const Block block = launch.block;
  const Index grid_cols = launch.grid_cols;
  Kokkos::parallel_for(
      "penta::matmul::naive", teams(exec, launch.grid_rows * grid_cols, block.size()),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, block.size()), [&](int thread) {
          const Index i = team.league_rank() / grid_cols * block.rows + thread / block.cols;
          const Index j = team.league_rank() % grid_cols * block.cols + thread % block.cols;
          if (i >= m.rows || j >= m.cols) return;
          T sum = 0;
          for (Index l = 0; l < m.depth; ++l) sum += a(i, l) * b(l, j);
          c(i, j) = sum;
        });
      });
}

Solver naive(const Request& request, const Problem& problem) {
  const Launch launch = problem.covered_by(choose_block(request, {16, 16}));
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const auto kernel = [=](Product<T> product) { multiply_naively(exec, product, launch); };
    return make_solver<T>(request, problem, kernel, launch);
  });
}

}  // namespace penta::matmul_workload
