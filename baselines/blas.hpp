#pragma once

/// What the `blas` and `lapack` peers share. Link penta_blas to use it, and make every call through
/// PENTA_BLAS: a direct one would load OpenBLAS at every start of the program.

#include <cblas.h>
#include <f77blas.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <penta/tuning.hpp>

#include "baselines/late_library.hpp"
#include "core/backend.hpp"
#include "core/environment.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"

/// Any function of OpenBLAS, as in `PENTA_BLAS(cblas_dgemm)(...)` or `PENTA_BLAS(dpotrf_)(...)`.
/// Needs a Runtime. The first use loads the library, or throws ResourceError.
#define PENTA_BLAS(name)                                                         \
  ([] {                                                                          \
    static const auto function = PENTA_LATE(penta::baselines::openblas(), name); \
    return function;                                                             \
  }())

namespace penta::baselines {

/// The most threads that a host back end of this build has. Needs a Runtime.
inline int host_threads() {
  const bool has_openmp = std::ranges::count(built_backends(), Backend::openmp) > 0;
  return has_openmp ? processor_count(Backend::openmp) : 1;
}

/// OpenBLAS maps a buffer for each thread and one for the caller, and where that fails it tries
/// again for ever. So the room is checked first, and all the buffers are taken at once.
inline LateLibrary load_openblas() {
  constexpr double buffer_bytes = 129.0 * 1024 * 1024;
  constexpr double code_bytes = 64.0 * 1024 * 1024;
  const int threads = host_threads();
  require_address_space(code_bytes + buffer_bytes * (threads + 1),
                        "OpenBLAS with --threads " + std::to_string(threads));

  // It would take buffers for every CPU, and any threads of its own inherit this one's binding.
  const ScopedEnvironment counts({{"OMP_NUM_THREADS", std::to_string(threads)},
                                  {"OPENBLAS_NUM_THREADS", std::to_string(threads)}});
  const std::vector<int> binding = cpus_of_this_thread();
  bind_this_thread(allowed_cpus());
  const LateLibrary library(PENTA_OPENBLAS_FILE);
  PENTA_LATE(library, openblas_set_num_threads)(threads);
  bind_this_thread(binding);

  // Even a factorisation of one number takes the caller's buffer.
  char lower = 'L';
  blasint one = 1;
  blasint status = 0;
  double number = 1;
  PENTA_LATE(library, BLASFUNC(dpotrf))(&lower, &one, &number, &one, &status);
  return library;
}

inline const LateLibrary& openblas() {
  static const LateLibrary library = load_openblas();
  return library;
}

/// Runs OpenBLAS on a given number of threads while it lives. An OpenMP build of OpenBLAS shares
/// this setting with every other OpenMP user of the process, so it is put back afterwards.
class BlasThreads {
 public:
  explicit BlasThreads(int threads) : before_(PENTA_BLAS(openblas_get_num_threads)()) {
    set_threads_(threads);
  }
  ~BlasThreads() { set_threads_(before_); }
  BlasThreads(const BlasThreads&) = delete;
  BlasThreads& operator=(const BlasThreads&) = delete;

 private:
  void (*set_threads_)(int) = PENTA_BLAS(openblas_set_num_threads);
  int before_;
};

/// The library's version and build options, such as "OpenBLAS 0.3.34 DYNAMIC_ARCH USE_OPENMP Zen".
inline std::string blas_version() { return PENTA_BLAS(openblas_get_config)(); }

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
  return narrow_kernel_warnings(PENTA_BLAS(openblas_get_corename)(), __builtin_cpu_supports("avx2"),
                                ours != InnerKernel::avx2 && __builtin_cpu_supports("avx512vl"));
#else
  return {};
#endif
}

}  // namespace penta::baselines
