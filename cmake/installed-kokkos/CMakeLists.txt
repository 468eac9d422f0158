# Sets installed_kokkos_problem to the reason why an installed Kokkos cannot be used, or to nothing.
# This is a folder of its own so that the targets of a rejected Kokkos end with it.

macro(reject reason)
  unset(Kokkos_DIR CACHE)
  unset(KokkosKernels_DIR CACHE)
  set(installed_kokkos_problem "${reason}" PARENT_SCOPE)
  return()
endmacro()

find_package(Kokkos QUIET OPTIONAL_COMPONENTS separable_compilation)
if(NOT Kokkos_FOUND)
  reject("none was found through CMAKE_PREFIX_PATH or Kokkos_ROOT")
endif()
if(Kokkos_VERSION VERSION_LESS 3.4)
  reject("${Kokkos_DIR} is older than 3.4")
endif()

string(TOUPPER "${PENTA_BACKENDS}" wanted)
if("OPENMP" IN_LIST wanted)
  list(REMOVE_ITEM wanted SERIAL)
endif()
foreach(backend IN LISTS wanted)
  if(NOT backend IN_LIST Kokkos_DEVICES)
    reject("${Kokkos_DIR} lacks the ${backend} back end")
  endif()
endforeach()

# Kokkos starts every back end it has, so one more would tie the program to its hardware.
foreach(backend IN LISTS Kokkos_DEVICES)
  if(NOT backend IN_LIST wanted AND NOT backend MATCHES "^(SERIAL|OPENMP)$")
    reject("${Kokkos_DIR} has the ${backend} back end, which was not asked for")
  endif()
endforeach()

if("CUDA" IN_LIST wanted)
  penta_kokkos_cuda_problem(problem)
  if(problem)
    reject("${Kokkos_DIR} ${problem}")
  endif()
endif()

if("CUDA" IN_LIST wanted AND PENTA_CUDA_ARCH)
  penta_choose_cuda_arch()
  penta_cuda_arch_of_kokkos(arch)
  if(NOT arch STREQUAL PENTA_CUDA_ARCH)
    reject("${Kokkos_DIR} is built for sm_${arch}, not sm_${PENTA_CUDA_ARCH}")
  endif()
endif()

if(PENTA_BUILD_SUITE)
  set(Kokkos_LAUNCH_COMPILER OFF)
  find_package(KokkosKernels QUIET)
  if(NOT KokkosKernels_FOUND)
    reject("${Kokkos_DIR} comes without Kokkos Kernels")
  endif()
endif()

set(installed_kokkos_problem "" PARENT_SCOPE)
