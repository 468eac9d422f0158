#include "baselines/distance/baselines.hpp"

namespace penta::distance {

Variants baseline_variants() {
  return {
      {{.name = "reference",
        .role = Role::reference,
        .description = "A plain loop on one host thread.",
        .backends = {Backend::serial, Backend::openmp},
        .takes_block = false},
       reference},
      {{.name = "kokkos-kernels",
        .role = Role::peer,
        .description = "The differences are stored as doubles, and the dot product of Kokkos "
                       "Kernels adds their squares. Its sum is rounded, not exact.",
        .takes_block = false,
        .stores_terms = true},
       kokkos_kernels},
      {{.name = "cub",
        .role = Role::peer,
        .description = "CUB's device-wide reduction, given 16-byte loads and the same exact sums.",
        .backends = {Backend::cuda},
        .takes_block = false,
        .missing = "build the cuda preset, with the CUDA toolkit's libraries"},
       cub_reduce},
  };
}

}  // namespace penta::distance
