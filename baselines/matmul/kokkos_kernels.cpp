#include <KokkosBlas3_gemm.hpp>

#include "baselines/matmul/baselines.hpp"
#include "harness/dispatch.hpp"

namespace penta::matmul_workload {

/// Kokkos Kernels runs on the execution space of its Views.
template <class Value, class Exec>
using GemmMatrix = Kokkos::View<Value**, Kokkos::LayoutRight, Exec, Kokkos::MemoryUnmanaged>;

Solver kokkos_kernels(const Request& request, const Problem& problem) {
  return dispatch(request.backend, problem.precision, [&]<class Exec, class T>(Exec, T) {
    return make_solver<T>(request, problem, [](Product<T> m) {
      KokkosBlas::gemm("N", "N", 1, GemmMatrix<const T, Exec>(m.a, m.rows, m.depth),
                       GemmMatrix<const T, Exec>(m.b, m.depth, m.cols), 0,
                       GemmMatrix<T, Exec>(m.c, m.rows, m.cols));
    });
  });
}

}  // namespace penta::matmul_workload
