#pragma once

/// What the `blas` and `lapack` peers share. Link penta_blas to use it.

#include <cblas.h>

#include <algorithm>
#include <array>

#include <string>
#include <vector>

#include <penta/tuning.hpp>

#include "core/text.hpp"

namespace penta::baselines {

/// Runs OpenBLAS on a given number of threads while it lives. An OpenMP build of OpenBLAS shares
/// this setting with every other OpenMP user of the process, so it is put back afterwards.
class BlasThreads {
 public:
  explicit BlasThreads(int threads) : before_(openblas_get_num_threads()) {
    openblas_set_num_threads(threads);
  }
  ~BlasThreads() { openblas_set_num_threads(before_); }
  BlasThreads(const BlasThreads&) = delete;
  BlasThreads& operator=(const BlasThreads&) = delete;

 private:
  int before_;
};

/// The library's version and build options, such as "OpenBLAS 0.3.34 DYNAMIC_ARCH USE_OPENMP Zen".
inline std::string blas_version() { return openblas_get_config(); }

/// A warning, if OpenBLAS's kernels for `core` use narrower vectors than the processor has.
inline std::vector<std::string> narrow_kernel_warnings(const std::string& core, bool has_avx2,
                                                       bool has_avx512) {
  constexpr std::array with_avx2{"haswell", "zen", "excavator"};
  constexpr std::array older{"prescott",    "core2",     "penryn",     "dunnington",
                             "nehalem",     "atom",      "opteron",    "barcelona",
                             "sandybridge", "bulldozer", "piledriver", "steamroller"};
  const auto among = [name = lower_case(core)](const auto& names) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  if (!(has_avx2 && among(older)) && !(has_avx512 && among(with_avx2))) return {};
  return {"OpenBLAS runs its " + core + " kernels, though this processor has " +
          (has_avx512 ? "AVX-512" : "AVX2") +
          ", so ratios to it come out too high; set OPENBLAS_CORETYPE=" +
          (has_avx512 ? "SkylakeX" : "Haswell")};
}

/// An old release can misjudge the processor, and a machine may come with OPENBLAS_CORETYPE set;
/// either makes it up to several times slower. AVX2 kernels are fair only where ours are held to
/// AVX2 as well.
inline std::vector<std::string> blas_warnings([[maybe_unused]] InnerKernel ours) {
#ifdef __x86_64__
  return narrow_kernel_warnings(openblas_get_corename(), __builtin_cpu_supports("avx2"),
                                ours != InnerKernel::avx2 && __builtin_cpu_supports("avx512vl"));
#else
  return {};
#endif
}

}  // namespace penta::baselines
