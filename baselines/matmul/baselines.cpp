#include "baselines/matmul/baselines.hpp"

#include <limits>

namespace penta::matmul_workload {

int vendor_extent(Index extent) {
  if (extent <= std::numeric_limits<int>::max()) return static_cast<int>(extent);
  throw InputError("this peer takes no edge above 2147483647; use another variant");
}

void add_baselines() {
  VariantTable<Factory>& table = variant_table();
  table.add({.name = "reference",
             .role = Role::reference,
             .description =
                 "Three plain loops on one core, ordered so that the innermost runs along rows.",
             .backends = {Backend::serial, Backend::openmp},
             .takes_block = false},
            reference);
  table.add({.name = "kokkos-kernels",
             .role = Role::peer,
             .description = "The gemm of Kokkos Kernels.",
             .takes_block = false},
            kokkos_kernels);

  Variant host_peer{.name = "blas",
                    .role = Role::peer,
                    .description = "The gemm of OpenBLAS, on as many threads as the back end has.",
                    .backends = {Backend::serial, Backend::openmp},
                    .takes_block = false};
#ifdef PENTA_HAVE_BLAS
  table.add(host_peer, blas);
#else
  host_peer.missing = "install OpenBLAS and configure again";
  table.add(host_peer, nullptr);
#endif

  Variant device_peer{.name = "cublas",
                      .role = Role::peer,
                      .description = "The gemm of cuBLAS. In f32 it is true FP32, without TF32.",
                      .backends = {Backend::cuda},
                      .takes_block = false};
#ifdef PENTA_HAVE_CUDA_PEERS
  table.add(device_peer, cublas);
#else
  device_peer.missing = "use the cuda preset, with a toolkit that has cuBLAS";
  table.add(device_peer, nullptr);
#endif
}

}  // namespace penta::matmul_workload
