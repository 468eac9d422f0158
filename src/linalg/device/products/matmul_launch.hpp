#pragma once

/// Launches a product whose tile and split-K have been chosen.

#include "linalg/device/launch.hpp"
#include "linalg/device/products/matmul_jobs.hpp"
#include "linalg/device/products/split_k_reduce_kernel.hpp"
#include "linalg/device/workspace.hpp"

namespace penta::linalg::gpu {

/// Runs `make(jobs)`, a kernel that does a MatmulJobs, and then reduces the partial sums of
/// split-K.
template <class T, class Make>
void launch_jobs(const Kokkos::Cuda& exec, MatmulJobs<T> jobs, bool one_team, Make make) {
  const Index teams = one_team ? 1 : jobs.count();
  if (jobs.split_tiles() == 0) return launch("penta::matmul", exec, teams, make(jobs));

  Workspace workspace(exec);
  const Index partial_tiles = jobs.count() - jobs.split_k.whole;
  jobs.partial_sums =
      static_cast<T*>(workspace.take(partial_tiles * jobs.grid.tile_size() * sizeof(T)));
  launch("penta::matmul", exec, teams, make(jobs));
  const auto reduce = [&](auto kernel) {
    launch("penta::matmul::split_k_reduce", exec,
           one_team ? 1 : blocks_to_cover(kernel.shares(), kernel.threads), kernel);
  };
  const int resident = multiprocessors(exec) * exec.cuda_device_prop().maxThreadsPerMultiProcessor;
  if (jobs.split_elements() <= resident / 2) return reduce(SplitKReduceKernel<T, 1>{jobs});
  reduce(SplitKReduceKernel<T, 4>{jobs});
}

template <class Shape>
TileGrid grid_for(ProductSize size) {
  static_assert(Shape::rows % Shape::cols == 0, "a triangle's rows hold whole tiles");
  return {size, Shape::rows, Shape::cols};
}

/// matmul_launch.cpp compiles this for every shape.
template <class Shape>
struct TileLaunch {
  using T = typename Shape::Element;

  /// A mask that has marks excludes split-K.
  static void run(const Kokkos::Cuda& exec, const MatmulProblem<T>& problem, SplitK split_k,
                  TileMask only, bool one_team);
};

}  // namespace penta::linalg::gpu
