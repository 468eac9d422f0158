#pragma once

#include "workloads/matmul/variants.hpp"

namespace penta::matmul_workload {

Multiplier reference(const Request& request, const AnyProduct& product);
Multiplier kokkos_kernels(const Request& request, const AnyProduct& product);

/// These two are defined only where their libraries were found.
Multiplier blas(const Request& request, const AnyProduct& product);
Multiplier cublas(const Request& request, const AnyProduct& product);

/// The vendors' calls count in int. Throws InputError for a longer edge.
int vendor_extent(Index extent);

}  // namespace penta::matmul_workload
