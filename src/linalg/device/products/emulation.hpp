#pragma once

/// The products that emulate FP32 or FP64 on low-precision tensor cores, from packed operands.

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <functional>
#include <optional>

#include <penta/tuning.hpp>

#include "linalg/device/parameters.hpp"
#include "linalg/device/products/matmul_jobs.hpp"
#include "linalg/engine.hpp"

namespace penta::linalg::gpu {

template <class T>
struct EmulationCall {
  const Kokkos::Cuda& exec;
  MatmulProblem<T> problem;
  ErrorBound bound;
  bool one_team;
  /// Queues the native kernel for the marked blocks of one part of the product.
  std::function<void(const MatmulProblem<T>&, TileMask)> fallback;
};

template <class T>
struct Emulation {
  double cost;  ///< as in matmul_cost.hpp
  LaunchShape shape;
  Panels cholesky;  ///< the blocking of a factorisation that uses it
  /// Returns false, with nothing queued, if there is no memory for the packed operands.
  bool (*run)(const EmulationCall<T>&);
};

/// The best emulation of this product that the device, Kokkos and the tuning allow.
template <class T>
std::optional<Emulation<T>> emulation_for(const Kokkos::Cuda& exec, ProductSize size,
                                          const Tuning& tuning);

/// A product whose packed operands would take more is done in parts.
template <class T>
Index most_packed_bytes(const Kokkos::Cuda& exec) {
  const auto share = static_cast<Index>(exec.cuda_device_prop().totalGlobalMem / 8);
  return std::min(Index{sizeof(T) == sizeof(float) ? 1008 : 3900} << 20, share);
}

}  // namespace penta::linalg::gpu
