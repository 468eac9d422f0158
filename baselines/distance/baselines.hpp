#pragma once

#include "workloads/distance/solver.hpp"

namespace penta::distance {

std::unique_ptr<Solver> make_reference(const Request& request, const Points& points);
std::unique_ptr<Solver> make_kokkos_kernels(const Request& request, const Points& points);

/// Defined only with PENTA_HAVE_CUDA_PEERS.
std::unique_ptr<Solver> make_cub(const Request& request, const Points& points);

}  // namespace penta::distance
