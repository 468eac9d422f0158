/// The native product in every tile shape. These kernels take most of the engine's compile time.

#include "linalg/device/products/matmul_launch.hpp"

#include "linalg/device/products/matmul_kernel.hpp"
#include "linalg/device/shapes.hpp"

namespace penta::linalg::gpu {

template <class Shape>
void TileLaunch<Shape>::run(const Kokkos::Cuda& exec, const MatmulProblem<T>& problem,
                            SplitK split_k, TileMask only, bool one_team) {
  const Access access = access_for(problem.a, problem.b_transposed);
  TileGrid grid = grid_for<Shape>(problem.size());
  // Where all of B stays in the L2 cache, it is better to write C row after row.
  const auto bytes_of_b = static_cast<Index>(problem.depth() * problem.c.cols * sizeof(T));
  if (bytes_of_b <= exec.cuda_device_prop().l2CacheSize / 4) grid.band = 1;
  const auto run_kernel = [&]<Unaligned Paths>() {
    launch_jobs<T>(exec, {problem, grid, split_k}, one_team, [&](const MatmulJobs<T>& jobs) {
      return MatmulKernel<Shape, Paths>{jobs, access, only};
    });
  };
  if constexpr (Shape::MicroKernel::uses_cp_async) {
    if (access.wide_a() != access.wide_b()) {
      return run_kernel.template operator()<Unaligned::operands>();
    }
  }
  if constexpr (Shape::fills_registers) {
    if (split_k.whole == 0 || !needs_staging(problem.c)) {
      return run_kernel.template operator()<Unaligned::none>();
    }
  }
  run_kernel.template operator()<Unaligned::result>();
}

#if PENTA_HAS_FP64_TENSOR_CORES(PENTA_CUDA_ARCH)
template struct TileLaunch<LargeTile<double>>;
template struct TileLaunch<HalfTile>;
template struct TileLaunch<Tf32Tile>;
template struct TileLaunch<MediumTile<float>>;
template struct TileLaunch<MediumTile<double>>;
template struct TileLaunch<Medium3TeamsTile>;
template struct TileLaunch<CompactTile<float>>;
template struct TileLaunch<CompactTile<double>>;
template struct TileLaunch<NarrowTile<float>>;
template struct TileLaunch<NarrowTile<double>>;
template struct TileLaunch<SmallTile<double>>;
template struct TileLaunch<TinyTile<float>>;
template struct TileLaunch<TinyTile<double>>;
template struct TileLaunch<TinyDeepTile>;
#endif
template struct TileLaunch<PortableDeepTile>;
template struct TileLaunch<PortableLargeTile<float>>;
template struct TileLaunch<PortableLargeTile<double>>;
template struct TileLaunch<PortableTile<float>>;
template struct TileLaunch<PortableTile<double>>;

}  // namespace penta::linalg::gpu
