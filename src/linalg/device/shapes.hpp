#pragma once

/// The tile shapes of the GPU engine, and the choice among them.

#include <string>

#include <penta/error.hpp>
#include <penta/tuning.hpp>

#include "linalg/arch/gpu_portable.hpp"
#include "linalg/arch/gpu_tensor_f64.hpp"
#include "linalg/arch/gpu_tensor_split.hpp"
#include "linalg/device/launch.hpp"
#include "linalg/device/tile_shape.hpp"

namespace penta::linalg::gpu {

/// Fills a multiprocessor's registers, and moves the fewest bytes for each flop.
struct Large {
  static constexpr TileSizes value{.rows = 128,
                                   .cols = 128,
                                   .warp_rows = 64,
                                   .warp_cols = 32,
                                   .depth = 16,
                                   .stages = 4,
                                   .resident = 1};
};

/// The same for floats, whose inner kernel takes longer steps.
struct LargeAndDeep {
  static constexpr TileSizes value{.rows = 128,
                                   .cols = 128,
                                   .warp_rows = 64,
                                   .warp_cols = 32,
                                   .depth = 32,
                                   .stages = 3,
                                   .resident = 1};
};

/// For problems with too few large tiles to go round. An A100 has room for two teams only with a
/// stage less.
struct Medium {
  static constexpr TileSizes value{.rows = 64,
                                   .cols = 64,
                                   .warp_rows = 32,
                                   .warp_cols = 32,
                                   .depth = 16,
                                   .stages = PENTA_CUDA_ARCH == 80 ? 3 : 4,
                                   .resident = 2};
};

/// Fits the 40 KiB of scratch that Kokkos 4 allows.
struct Small {
  static constexpr TileSizes value{.rows = 64,
                                   .cols = 64,
                                   .warp_rows = 32,
                                   .warp_cols = 32,
                                   .depth = 8,
                                   .stages = 3,
                                   .resident = 3};
};

template <class T>
using LargeTile = TileShape<TensorF64<T, 8>, Large>;
template <class T>
using MediumTile = TileShape<TensorF64<T, 8>, Medium>;
template <class T>
using SmallTile = TileShape<TensorF64<T, 4>, Small>;
template <class T>
using PortableTile = TileShape<Portable<T>, Small>;
using SplitTile = TileShape<TensorSplit, LargeAndDeep>;

/// Other GPUs lack them, or run them no faster than plain multiply-adds.
inline constexpr bool has_fp64_tensor_cores =
    PENTA_CUDA_ARCH == 80 || PENTA_CUDA_ARCH == 90 || PENTA_CUDA_ARCH == 100;

/// Calls `use` with the best shape that the tuning, the device and Kokkos allow to `Kernel`.
/// `Biggest` is taken only if the problem is `large`.
template <template <class> class Kernel, class Biggest, class Use>
auto with_shape(const Tuning& tuning, bool large, Use use) {
  using T = typename Biggest::Element;
  static_assert(scratch_bytes<Kernel<PortableTile<T>>> <= 40 * 1024);
  if (tuning.inner_kernel == InnerKernel::avx2 || tuning.inner_kernel == InnerKernel::avx512) {
    throw InputError("a GPU has no AVX; its inner kernels are best and portable");
  }
  if constexpr (has_fp64_tensor_cores) {
    static_assert(scratch_bytes<Kernel<SmallTile<T>>> <= 40 * 1024);
    if (tuning.inner_kernel == InnerKernel::best) {
      const bool any_size = tuning.tile == Tile::best;
      if (any_size && large && fits<Kernel<Biggest>>()) return use(Biggest{});
      if (any_size && fits<Kernel<MediumTile<T>>>()) return use(MediumTile<T>{});
      return use(SmallTile<T>{});
    }
  }
  return use(PortableTile<T>{});
}

template <class Shape>
LaunchShape describe(Index teams) {
  const std::string tile = std::to_string(Shape::rows) + " x " + std::to_string(Shape::cols) +
                           " x " + std::to_string(Shape::depth);
  return {teams, Shape::threads, std::string(Shape::Inner::name) + ", tile " + tile};
}

}  // namespace penta::linalg::gpu
