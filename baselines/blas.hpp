#pragma once

/// What the `blas` and `lapack` peers share. Link penta_blas to use it.

#include <cblas.h>

#include <string>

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

/// The processor whose kernels it runs. An old release takes a new CPU for "Prescott", and is then
/// several times slower, so results should show this.
inline std::string blas_core() { return openblas_get_corename(); }

}  // namespace penta::baselines
