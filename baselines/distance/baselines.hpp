#pragma once

#include <cstddef>

#include "workloads/distance/solver.hpp"

namespace penta::distance {

Solver reference(const Request& request, const Problem& problem);
Solver kokkos_kernels(const Request& request, const Problem& problem);

#ifdef PENTA_HAVE_CUDA_PEERS
Solver cub_reduce(const Request& request, const Problem& problem);
#else
inline constexpr std::nullptr_t cub_reduce = nullptr;
#endif

}  // namespace penta::distance
