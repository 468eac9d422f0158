#include <KokkosBlas3_gemm.hpp>

#include "baselines/matmul/baselines.hpp"
#include "workloads/matmul/views.hpp"

namespace penta::matmul_workload {

Multiplier kokkos_kernels(const Request& request, const AnyProduct& product) {
  return with_matrices(request, product, [](auto /*exec*/, auto m) {
    return Multiplier{[m] { KokkosBlas::gemm("N", "N", 1, m.a, m.b, 0, m.c); }};
  });
}

}  // namespace penta::matmul_workload
