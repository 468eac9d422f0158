#pragma once

/// Runs the tile engine's kernels as Kokkos teams. A kernel names its `threads`, how many teams
/// should be `resident` on a multiprocessor, and its `Scratch`, and is called with a Team.

#include <Kokkos_Core.hpp>

#include <penta/matrix_ref.hpp>

#include "linalg/device/team.hpp"

namespace penta::linalg::gpu {

inline constexpr int scratch_alignment = 128;

template <class Kernel>
inline constexpr int scratch_bytes = sizeof(typename Kernel::Scratch) + scratch_alignment;

template <class Kernel>
struct TeamBody {
  using Policy =
      Kokkos::TeamPolicy<Kokkos::Cuda, Kokkos::LaunchBounds<Kernel::threads, Kernel::resident>>;

  Kernel kernel;

  __device__ void operator()(const typename Policy::member_type& member) const {
    void* const scratch = member.team_shmem().get_shmem(int{scratch_bytes<Kernel>});
    kernel(Team{member.team_rank(), member.league_rank(), member.league_size(),
                aligned_scratch<scratch_alignment>(scratch)});
  }
};

/// Whether this device and Kokkos version allow the kernel its scratch.
template <class Kernel>
bool fits() {
  return scratch_bytes<Kernel> <= Kokkos::TeamPolicy<Kokkos::Cuda>::scratch_size_max(0);
}

inline int multiprocessors(const Kokkos::Cuda& exec) {
  return exec.cuda_device_prop().multiProcessorCount;
}

template <class Kernel>
void launch(const char* label, const Kokkos::Cuda& exec, Index teams, const Kernel& kernel) {
  typename TeamBody<Kernel>::Policy policy(exec, static_cast<int>(teams), Kernel::threads);
  policy.set_scratch_size(0, Kokkos::PerTeam(scratch_bytes<Kernel>));
  Kokkos::parallel_for(label, policy, TeamBody<Kernel>{kernel});
}

}  // namespace penta::linalg::gpu
