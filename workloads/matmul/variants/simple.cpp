/// The first kernel: the two outer loops of the product become one parallel loop over (i, j), and
/// Kokkos decides which thread takes which element. The rungs above make that choice themselves.

#include <Kokkos_Core.hpp>

#include "harness/dispatch.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {
namespace {

template <class Exec, class T>
void multiply_simply(Exec exec, Product<T> m) {
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> a(m.a, m.rows, m.depth);
  const Kokkos::View<const T**, Kokkos::LayoutRight, Exec> b(m.b, m.depth, m.cols);
  const Kokkos::View<T**, Kokkos::LayoutRight, Exec> c(m.c, m.rows, m.cols);

  // Iterate::Right lets j run fastest, as it does in memory.
  using RowByRow = Kokkos::Rank<2, Kokkos::Iterate::Right, Kokkos::Iterate::Right>;
  const Kokkos::MDRangePolicy<Exec, RowByRow, Kokkos::IndexType<Index>> policy(exec, {0, 0},
                                                                               {m.rows, m.cols});
  Kokkos::parallel_for(
      "penta::matmul::simple", policy, KOKKOS_LAMBDA(Index i, Index j) {
        T sum = 0;
        for (Index l = 0; l < m.depth; ++l) sum += a(i, l) * b(l, j);
        c(i, j) = sum;
      });
}

}  // namespace

Solver simple(const Request& request, const Problem& problem) {
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec exec, T) {
    return make_solver<T>(request, problem, [=](Product<T> m) { multiply_simply(exec, m); });
  });
}

}  // namespace penta::matmul_workload
