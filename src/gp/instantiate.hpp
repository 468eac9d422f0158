#pragma once

#include "core/kokkos.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the name of a template cannot stand in parentheses
#define PENTA_GP_ON(name, Exec) \
  template name<Exec, float>;   \
  template name<Exec, double>;
// NOLINTEND(bugprone-macro-parentheses)

#ifdef KOKKOS_ENABLE_SERIAL
#define PENTA_GP_ON_SERIAL(name) PENTA_GP_ON(name, Kokkos::Serial)
#else
#define PENTA_GP_ON_SERIAL(name)
#endif
#ifdef KOKKOS_ENABLE_OPENMP
#define PENTA_GP_ON_OPENMP(name) PENTA_GP_ON(name, Kokkos::OpenMP)
#else
#define PENTA_GP_ON_OPENMP(name)
#endif
#ifdef KOKKOS_ENABLE_CUDA
#define PENTA_GP_ON_CUDA(name) PENTA_GP_ON(name, Kokkos::Cuda)
#else
#define PENTA_GP_ON_CUDA(name)
#endif

/// Compiles `struct Name<Exec, T>` for every enabled execution space, in float and double.
#define PENTA_GP_INSTANTIATE(name) \
  PENTA_GP_ON_SERIAL(name) PENTA_GP_ON_OPENMP(name) PENTA_GP_ON_CUDA(name)
