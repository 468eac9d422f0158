#pragma once

/// Kokkos, and the one place that knows how its versions and builds differ.

#include <Kokkos_Core.hpp>
#include <string>
#include <type_traits>

#include <penta/error.hpp>

#include "core/backend.hpp"

namespace penta {

template <class Exec>
inline constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// Starts Kokkos on the first GPU, without its advice on binding, which Runtime takes care of.
inline void initialize_kokkos(int threads) {
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings settings;
  settings.set_num_threads(threads).set_device_id(0).set_disable_warnings(true);
#else
  Kokkos::InitArguments settings;
  settings.num_threads = threads;
  settings.device_id = 0;
  settings.disable_warnings = true;
#endif
  Kokkos::initialize(settings);
}

/// Calls `function` with an instance of the back end's execution space.
template <class Function>
auto with_backend(Backend backend, Function&& function) {
#ifdef KOKKOS_ENABLE_SERIAL
  if (backend == Backend::serial) return function(Kokkos::Serial{});
#endif
#ifdef KOKKOS_ENABLE_OPENMP
  if (backend == Backend::openmp) return function(Kokkos::OpenMP{});
#endif
#ifdef KOKKOS_ENABLE_CUDA
  if (backend == Backend::cuda) return function(Kokkos::Cuda{});
#endif
  throw InputError("the " + std::string(name_of(backend)) + " back end is not built");
}

/// A row-major View in the memory of `Exec`.
template <class Data, class Exec>
using Array = Kokkos::View<Data, Kokkos::LayoutRight, typename Exec::memory_space>;

/// A row-major View of host memory that something else owns.
template <class Data>
using HostSpan =
    Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

/// A row-major View in team scratch.
template <class Data, class Exec>
using Scratch = Kokkos::View<Data, Kokkos::LayoutRight, typename Exec::scratch_memory_space,
                             Kokkos::MemoryUnmanaged>;

template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>;

/// Allocates an Array without filling it.
template <class Data, class Exec, class... Extents>
Array<Data, Exec> allocate(const std::string& label, Extents... extents) {
  return Array<Data, Exec>(Kokkos::view_alloc(Kokkos::WithoutInitializing, label),
                           static_cast<std::size_t>(extents)...);
}

}  // namespace penta
