#pragma once

#include <cstddef>

#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {

Solver reference(const Request& request, const Problem& problem);
Solver kokkos_kernels(const Request& request, const Problem& problem);

#ifdef PENTA_HAVE_BLAS
Solver blas(const Request& request, const Problem& problem);
#else
inline constexpr std::nullptr_t blas = nullptr;
#endif

#ifdef PENTA_HAVE_CUDA_PEERS
Solver cublas(const Request& request, const Problem& problem);
#else
inline constexpr std::nullptr_t cublas = nullptr;
#endif

/// The vendors' calls count in int. Throws InputError for a longer edge.
int vendor_extent(Index extent);

}  // namespace penta::matmul_workload
