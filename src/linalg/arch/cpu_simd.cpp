/// The AVX2 and AVX-512 tables. Highway compiles this file once for each instruction set, whatever
/// the compiler's flags are; the processor decides at run time which table is used.

#include <algorithm>
#include <cmath>

#include "linalg/arch/cpu_kernels.hpp"

#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "linalg/arch/cpu_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

#include "linalg/arch/cpu_simd_small.hpp"
#include "linalg/arch/cpu_simd_stream.hpp"
#include "linalg/arch/cpu_simd_tile.hpp"

// It uses the transpose from above.
#include "linalg/arch/cpu_simd_batch.hpp"

namespace penta::linalg::cpu::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX3
/// Of 32 registers, 24 hold sums, 3 a row of B, and 1 an element of A.
constexpr std::string_view name = "AVX-512";
constexpr int tile_rows = 8;
constexpr int tile_vectors = 3;
constexpr int prefetch_runs = 4;
constexpr int batch_rows = 4;
constexpr int small_vectors = 4;
#else
/// Of 16 registers, 12 hold sums, 2 a row of B, and 2 elements of A.
constexpr std::string_view name = "AVX2";
constexpr int tile_rows = 6;
constexpr int tile_vectors = 2;
constexpr int prefetch_runs = 2;
constexpr int batch_rows = 2;
constexpr int small_vectors = 2;
#endif

template <class T, class Tile = RegisterTile<T, tile_rows, tile_vectors, prefetch_runs>>
constexpr Kernels<T> table{
    .name = name,
    .tile_rows = tile_rows,
    .tile_cols = Tile::cols,
    .lanes = Tile::lanes,
    .prefetch_runs = prefetch_runs,
    .multiply = {Tile::template multiply<1>, Tile::template multiply<2>,
                 Tile::template multiply<tile_vectors>},
    .substitute = Tile::substitute,
    .multiply_vector = Streaming<T>::multiply_vector,
    .copy = Streaming<T>::copy,
    .multiply_small = SmallProduct<T, tile_rows * tile_vectors, small_vectors>::multiply,
    .factor_group = InterleavedCholesky<T, batch_rows>::factor_group,
    .solve_group = InterleavedCholesky<T, batch_rows>::solve_group};

}  // namespace penta::linalg::cpu::HWY_NAMESPACE

#endif

#if HWY_ONCE
namespace penta::linalg::cpu {

template <class T>
const Kernels<T>* simd_kernels([[maybe_unused]] InnerKernel which) {
  // hwy::SupportedTargets() would load Highway's library, which spends milliseconds of every
  // process's start on measuring a timer.
#if HWY_TARGETS & HWY_AVX3
  if (which == InnerKernel::avx512 && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
    return &N_AVX3::table<T>;
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (which == InnerKernel::avx2 && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
    return &N_AVX2::table<T>;
  }
#endif
  return nullptr;
}

template const Kernels<float>* simd_kernels(InnerKernel);
template const Kernels<double>* simd_kernels(InnerKernel);

}  // namespace penta::linalg::cpu
#endif
