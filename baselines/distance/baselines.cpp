#include "baselines/distance/baselines.hpp"

namespace penta::distance {

void add_baselines() {
  VariantTable<Factory>& table = variant_table();
  table.add({.name = "reference",
             .role = Role::reference,
             .description = "A plain loop on one host thread.",
             .backends = {Backend::serial, Backend::openmp},
             .takes_block = false},
            {.make = make_reference});
  table.add({.name = "kokkos-kernels",
             .role = Role::peer,
             .description =
                 "The differences are stored as doubles, and the dot product of Kokkos Kernels "
                 "adds their squares. Its sum is rounded, not exact.",
             .takes_block = false},
            {.make = make_kokkos_kernels, .stores_terms = true});

  Variant cub{
      .name = "cub",
      .role = Role::peer,
      .description = "CUB's device-wide reduction, given 16-byte loads and the same exact sums.",
      .backends = {Backend::cuda},
      .takes_block = false};
#ifdef PENTA_HAVE_CUDA_PEERS
  table.add(cub, {.make = make_cub});
#else
  cub.missing = "build the cuda preset, with the CUDA toolkit's libraries";
  table.add(cub, {});
#endif
}

}  // namespace penta::distance
