#pragma once

/// The GPU's products, for the engine and for the routines that are built on them.

#include <Kokkos_Core.hpp>

#include <penta/tuning.hpp>

#include "linalg/device/products/matmul_cost.hpp"
#include "linalg/device/products/matmul_jobs.hpp"
#include "linalg/engine.hpp"

namespace penta::linalg::gpu {

/// Queues the product on the kernel that should finish first. No dimension may be zero, and the
/// caller must not hold a Workspace.
template <class T>
void multiply(const Kokkos::Cuda& exec, MatmulProblem<T> problem, const Tuning& tuning,
              ErrorBound bound = ErrorBound::componentwise);

/// The same for the trailing update of a factorisation, which holds the Workspace. An emulated one
/// has a normwise error bound, which suits Cholesky; LU must ask for exact products.
template <class T>
void update_trailing(const Kokkos::Cuda& exec, MatmulProblem<T> problem, const Tuning& tuning);

/// What multiply() launches for row-major operands.
template <class T>
LaunchShape product_shape(const Kokkos::Cuda& exec, ProductSize size, const Tuning& tuning);

}  // namespace penta::linalg::gpu
