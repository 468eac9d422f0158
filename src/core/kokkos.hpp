#pragma once

/// Kokkos, and the one place that knows how its versions and builds differ.

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <string>
#include <type_traits>

#include <penta/error.hpp>

#include "core/backend.hpp"
#include "core/kokkos_settings.hpp"

#ifdef KOKKOS_ENABLE_SERIAL
#define PENTA_IF_SERIAL(code) code
#else
#define PENTA_IF_SERIAL(code)
#endif
#ifdef KOKKOS_ENABLE_OPENMP
#define PENTA_IF_OPENMP(code) code
#else
#define PENTA_IF_OPENMP(code)
#endif
#ifdef KOKKOS_ENABLE_CUDA
#define PENTA_IF_CUDA(code) code
#else
#define PENTA_IF_CUDA(code)
#endif

/// Expands `macro(Exec)` for every enabled execution space, as explicit instantiations need.
#define PENTA_FOR_EACH_EXEC(macro)       \
  PENTA_IF_SERIAL(macro(Kokkos::Serial)) \
  PENTA_IF_OPENMP(macro(Kokkos::OpenMP)) PENTA_IF_CUDA(macro(Kokkos::Cuda))

namespace penta {

template <class Exec>
inline constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// A back end whose memory an execution space uses.
template <class Exec>
inline constexpr Backend memory_of = is_host<Exec> ? Backend::serial : Backend::cuda;

/// Starts Kokkos. The thread count and the device must be set.
inline void initialize_kokkos(const KokkosSettings& wanted) {
  const std::string tool_command_line = "penta " + wanted.tools_args;
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings settings;
  settings.set_num_threads(wanted.num_threads.value())
      .set_device_id(wanted.device_id.value())
      .set_disable_warnings(wanted.disable_warnings)
      .set_tune_internals(wanted.tune_internals);
  if (!wanted.tools_libs.empty()) {
    settings.set_tools_libs(wanted.tools_libs).set_tools_args(tool_command_line);
  }
  if (wanted.tools_help) settings.set_tools_help(true);
#else
  Kokkos::InitArguments settings;
  settings.num_threads = wanted.num_threads.value();
  settings.device_id = wanted.device_id.value();
  settings.disable_warnings = wanted.disable_warnings;
  settings.tune_internals = wanted.tune_internals;
  settings.tool_lib = wanted.tools_libs;
  settings.tool_args = tool_command_line;
  settings.tool_help = wanted.tools_help;
#endif
  Kokkos::initialize(settings);
  // On standard output it would spoil the JSON.
  if (wanted.print_configuration) Kokkos::print_configuration(std::cerr);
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

/// Calls launch(exec). On a CPU, `small` work goes to Serial instead, after what `exec` has queued:
/// waking the other threads would take longer than the work does.
template <class Exec, class Launch>
void serial_if([[maybe_unused]] bool small, const Exec& exec, const Launch& launch) {
#ifdef KOKKOS_ENABLE_SERIAL
  if constexpr (is_host<Exec> && !std::is_same_v<Exec, Kokkos::Serial>) {
    if (small) {
      exec.fence();
      launch(Kokkos::Serial());
      return;
    }
  }
#endif
  launch(exec);
}

/// Lets parallel_reduce add up a struct T that has `+=`.
template <class T>
struct Reducible : T {
#if KOKKOS_VERSION < 30700
  using T::operator+=;

  /// These versions join sums through volatile references, though barriers already order the joins.
  /// Volatile accesses would move the sums from a GPU's registers to its memory.
  KOKKOS_INLINE_FUNCTION void operator+=(const volatile Reducible& other) volatile {
    const_cast<Reducible&>(*this).T::operator+=(const_cast<const Reducible&>(other));
  }
#endif
};

/// Allocates an Array without filling it.
template <class Data, class Exec, class... Extents>
Array<Data, Exec> allocate(const std::string& label, Extents... extents) {
  return Array<Data, Exec>(Kokkos::view_alloc(Kokkos::WithoutInitializing, label),
                           static_cast<std::size_t>(extents)...);
}

}  // namespace penta
