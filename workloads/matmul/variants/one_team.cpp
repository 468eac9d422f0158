/// The lowest rung: the threads of one team share the work, an element of C each. A team never
/// leaves its multiprocessor, so the rest of the GPU stands idle; it is meant for small products.

#include "core/teams.hpp"
#include "harness/dispatch.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {

template <class Exec, class T>
void multiply_in_one_team(Exec exec, Product<T> m, Block block) {
  const Array<const T**, Exec> a(m.a, m.rows, m.depth);
  const Array<const T**, Exec> b(m.b, m.depth, m.cols);
  const Array<T**, Exec> c(m.c, m.rows, m.cols);
  Kokkos::parallel_for(
      "penta::matmul::one_team", teams(exec, 1, block.size()),
      KOKKOS_LAMBDA(const Team<Exec>& team) {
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

Solver one_team(const Request& request, const Problem& problem) {
  const Block block = choose_block(request, {32, 32});
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    const auto kernel = [=](Product<T> product) { multiply_in_one_team(exec, product, block); };
    return make_solver<T>(request, problem, kernel, Launch{block});
  });
}

}  // namespace penta::matmul_workload
