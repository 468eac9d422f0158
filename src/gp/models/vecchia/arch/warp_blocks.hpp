#pragma once

/// The blocks on a GPU. A team is one warp, which works on one block at a time, in team scratch.

#include <algorithm>

#include "core/kokkos.hpp"
#include "gp/covariance/formulas.hpp"
#include "gp/models/vecchia/blocks.hpp"
#include "linalg/arch/gpu_instructions.hpp"

namespace penta::gp::warp {

namespace gpu = linalg::gpu;
using namespace scalar;  // NOLINT(google-build-using-namespace): the covariance formulas

struct Team {
  static constexpr int size = gpu::warp_size;

  static PENTA_DEVICE int rank() { return gpu::lane_id(); }
  static PENTA_DEVICE void sync() { gpu::sync_warp(); }
  static PENTA_DEVICE void broadcast(double& value, int from) { value = gpu::shuffle(value, from); }
  static PENTA_DEVICE void add_up(double& value) {
#pragma unroll
    for (int distance = 1; distance < size; distance *= 2) {
      value += gpu::shuffle(value, rank() ^ distance);
    }
  }
};

constexpr int lanes = 1;

PENTA_DEVICE double load(const double* from) { return *from; }
PENTA_DEVICE void store(double value, double* to) { *to = value; }
PENTA_DEVICE double inverse_root(double x) { return gpu::quick_rsqrt(x); }

#pragma push_macro("PENTA_FORMULA")
#undef PENTA_FORMULA
#define PENTA_FORMULA PENTA_DEVICE
#include "gp/models/vecchia/blocks-inl.hpp"
#pragma pop_macro("PENTA_FORMULA")

/// The occupancy to compile for, which leaves a thread 80 registers.
inline constexpr int warps_per_sm = 24;

using Policy = Kokkos::TeamPolicy<Kokkos::Cuda, Kokkos::LaunchBounds<warps_per_sm * Team::size, 1>>;

inline int workspace_bytes(const BlockTask& task) {
  return task.workspace_size() * static_cast<int>(sizeof(double));
}

/// The workspace of a larger block lies in global memory.
inline bool fits_in_scratch(const BlockTask& task) {
  return workspace_bytes(task) <= Policy::scratch_size_max(0);
}

/// As many as can be resident, since each has an equal share of the blocks.
inline Index warps_for(const Kokkos::Cuda& exec, const BlockTask& task) {
  const cudaDeviceProp& device = exec.cuda_device_prop();
  constexpr Index reserved = 1536;  // of each team's scratch, by CUDA and Kokkos
  const Index bytes = workspace_bytes(task);
  const Index by_memory = fits_in_scratch(task)
                              ? static_cast<Index>(device.sharedMemPerMultiprocessor) /
                                    (bytes + reserved) * device.multiProcessorCount
                              : static_cast<Index>(vecchia_workspace_bytes) / bytes;
  const Index resident = std::min(warps_per_sm, device.maxBlocksPerMultiProcessor);
  return std::max<Index>(
      1, std::min({by_memory, resident * device.multiProcessorCount, task.blocks.count()}));
}

template <bool Gradient, bool InScratch>
struct Kernel {
  BlockTask task;
  double* workspaces;

  __device__ void operator()(const Policy::member_type& member) const {
    void* const own =
        InScratch ? gpu::aligned_scratch<sizeof(double)>(
                        member.team_shmem().get_shmem(task.workspace_size() * sizeof(double)))
                  : workspaces + Index{member.league_rank()} * task.workspace_size();
    solve_share<Gradient>(task, member.league_rank(), member.league_size(), 1,
                          {static_cast<double*>(own)});
  }
};

template <bool Gradient>
void launch(const char* label, const Kokkos::Cuda& exec, const BlockTask& task, Index warps,
            double* workspaces) {
  Policy policy(exec, static_cast<int>(warps), Team::size);
  if (fits_in_scratch(task)) {
    policy.set_scratch_size(0, Kokkos::PerTeam(workspace_bytes(task)));
    Kokkos::parallel_for(label, policy, Kernel<Gradient, true>{task, nullptr});
  } else {
    Kokkos::parallel_for(label, policy, Kernel<Gradient, false>{task, workspaces});
  }
}

}  // namespace penta::gp::warp
