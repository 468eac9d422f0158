#include "linalg/host/blocking.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include <penta/error.hpp>

namespace penta::linalg::cpu {
namespace {

Index level2_cache_bytes() {
  constexpr Index usual = Index{512} * 1024;
#ifdef _SC_LEVEL2_CACHE_SIZE
  static const Index reported = sysconf(_SC_LEVEL2_CACHE_SIZE);
  if (reported > 0) return std::min(reported, 4 * usual);
#endif
  return usual;
}

}  // namespace

template <class T>
const Kernels<T>& choose_kernels(InnerKernel which) {
  if (which == InnerKernel::portable) return portable_kernels<T>();
  if (which == InnerKernel::best) {
    for (const InnerKernel simd : {InnerKernel::avx512, InnerKernel::avx2}) {
      if (const Kernels<T>* kernels = simd_kernels<T>(simd)) return *kernels;
    }
    return portable_kernels<T>();
  }
  if (const Kernels<T>* kernels = simd_kernels<T>(which)) return *kernels;
  throw InputError(
      fmt::format("this processor cannot run the {} inner kernel; choose best or portable",
                  which == InnerKernel::avx512 ? "avx512" : "avx2"));
}

template <class T>
Blocking choose_blocking(const Kernels<T>& kernels) {
  constexpr Index depth = 384;
  // The other half of the cache is for the rows of A and C that pass through.
  const Index fitting = level2_cache_bytes() / 2 / (depth * Index{sizeof(T)});
  return {.depth = depth,
          .width = std::max(grain, fitting / kernels.tile_cols * kernels.tile_cols),
          .panel = 4 * grain};
}

template const Kernels<float>& choose_kernels(InnerKernel);
template const Kernels<double>& choose_kernels(InnerKernel);
template Blocking choose_blocking(const Kernels<float>&);
template Blocking choose_blocking(const Kernels<double>&);

}  // namespace penta::linalg::cpu
