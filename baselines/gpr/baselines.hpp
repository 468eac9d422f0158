#pragma once

#include <cstddef>

#include "workloads/gpr/solver.hpp"

namespace penta::gpr {

Solver reference(const Request& request, const Problem& problem);

#ifdef PENTA_HAVE_BLAS
Solver lapack(const Request& request, const Problem& problem);
#else
inline constexpr std::nullptr_t lapack = nullptr;
#endif

#ifdef PENTA_HAVE_CUDA_PEERS
Solver cusolver(const Request& request, const Problem& problem);
#else
inline constexpr std::nullptr_t cusolver = nullptr;
#endif

}  // namespace penta::gpr
