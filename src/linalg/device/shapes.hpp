#pragma once

/// The tile shapes of the GPU engine, and which of them a call may use.

#include <string>
#include <type_traits>

#include <penta/error.hpp>
#include <penta/tuning.hpp>

#include "linalg/arch/gpu_portable.hpp"
#include "linalg/arch/gpu_tensor_f64.hpp"
#include "linalg/arch/gpu_tensor_tf32.hpp"
#include "linalg/device/launch.hpp"
#include "linalg/device/tile_shape.hpp"

namespace penta::linalg::gpu {

template <class T>
using LargeTile = TileShape<TensorF64<T, 8>, TileKind::large>;
using Tf32Tile = TileShape<TensorTf32, TileKind::tf32>;
using HalfTile = TileShape<TensorF64<double, 8>, TileKind::half>;
template <class T>
using MediumTile = TileShape<TensorF64<T, 8>, TileKind::medium>;
using Medium3TeamsTile = TileShape<TensorF64<double, 8>, TileKind::medium_3_teams>;
template <class T>
using CompactTile = TileShape<TensorF64<T, 4>, TileKind::compact>;
template <class T>
using NarrowTile = TileShape<TensorF64<T, 4>, TileKind::narrow>;
template <class T>
using SmallTile = TileShape<TensorF64<T, 4>, TileKind::small>;
template <class T>
using TinyTile = TileShape<TensorF64<T, std::is_same_v<T, double> ? 4 : 8>, TileKind::tiny>;
using TinyDeepTile = TileShape<TensorF64<double, 8>, TileKind::tiny_deep>;
using PortableDeepTile = TileShape<Portable<double>, TileKind::portable_deep>;
template <class T>
using PortableLargeTile = TileShape<Portable<T>, TileKind::portable_large>;
template <class T>
using PortableTile = TileShape<Portable<T>, TileKind::portable_small>;

/// Other GPUs lack FP64 tensor cores, or run them no faster than plain multiply-adds.
#define PENTA_HAS_FP64_TENSOR_CORES(capability) \
  ((capability) == 80 || (capability) == 90 || (capability) == 100)

inline constexpr bool built_for_tensor_cores = PENTA_HAS_FP64_TENSOR_CORES(PENTA_CUDA_ARCH);

inline void require_gpu_tuning(const Tuning& tuning) {
  if (tuning.inner_kernel == InnerKernel::avx2 || tuning.inner_kernel == InnerKernel::avx512) {
    throw InputError("a GPU has no AVX; its inner kernels are best and portable");
  }
}

/// This asks the device, because an sm_80 build also runs on sm_86, which has only slow FP64.
inline bool uses_tensor_cores(const Kokkos::Cuda& exec, const Tuning& tuning) {
  const cudaDeviceProp& device = exec.cuda_device_prop();
  return built_for_tensor_cores && tuning.inner_kernel == InnerKernel::best &&
         PENTA_HAS_FP64_TENSOR_CORES(10 * device.major + device.minor);
}

/// Whether the tuning, the device and Kokkos allow the kernel, with `teams` on a multiprocessor.
template <class Kernel>
bool allows(const Kokkos::Cuda& exec, const Tuning& tuning, int teams = 1) {
  return (tuning.tile == Tile::best || scratch_bytes<Kernel> <= small_scratch_bytes) &&
         fits<Kernel>(exec, teams);
}

inline std::string describe_tile(const std::string& name, int rows, int cols, int depth) {
  return name + ", tile " + std::to_string(rows) + " x " + std::to_string(cols) + " x " +
         std::to_string(depth);
}

template <class Shape>
LaunchShape describe(Index teams) {
  LaunchShape shape{
      teams, Shape::threads,
      describe_tile(Shape::MicroKernel::name, Shape::rows, Shape::cols, Shape::depth)};
  if constexpr (requires { Shape::MicroKernel::method; }) shape.method = Shape::MicroKernel::method;
  return shape;
}

}  // namespace penta::linalg::gpu
