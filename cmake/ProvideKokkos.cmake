# Finds or builds Kokkos and Kokkos Kernels, and sets PENTA_CUDA if they have the CUDA back end.
include(CudaArchitecture)
include(BuildKokkos)

# Sets kokkos_source, the folders in which find_package is to look and, unless an installed Kokkos
# fits, built_kokkos.
function(penta_locate_kokkos)
  if(NOT PENTA_BACKENDS MATCHES "^(serial|openmp|cuda)(;(serial|openmp|cuda))*$")
    message(FATAL_ERROR "PENTA_BACKENDS is '${PENTA_BACKENDS}'; list serial, openmp or cuda.")
  endif()

  if(PENTA_KOKKOS MATCHES "^(installed)?$")
    add_subdirectory(${PROJECT_SOURCE_DIR}/cmake/installed-kokkos)
    if(NOT installed_kokkos_fault)
      set(kokkos_source installed PARENT_SCOPE)
      return()
    elseif(PENTA_KOKKOS)
      message(FATAL_ERROR "No installed Kokkos fits: ${installed_kokkos_fault}. "
                          "Load another, or set PENTA_KOKKOS to debian or upstream.")
    endif()
    message(STATUS "No installed Kokkos fits: ${installed_kokkos_fault}")
  endif()

  if("cuda" IN_LIST PENTA_BACKENDS)
    penta_choose_cuda_arch()
  endif()
  penta_archive_source(kokkos_source)
  penta_build_kokkos(built_kokkos ${kokkos_source})
  set(Kokkos_DIR ${built_kokkos}/lib/cmake/Kokkos)
  set(KokkosKernels_DIR ${built_kokkos}/lib/cmake/KokkosKernels)
  return(PROPAGATE kokkos_source built_kokkos Kokkos_DIR KokkosKernels_DIR)
endfunction()

if("cuda" IN_LIST PENTA_BACKENDS)
  find_package(CUDAToolkit 12 QUIET)
  if(NOT CUDAToolkit_FOUND)
    message(FATAL_ERROR "The CUDA back end needs the CUDA toolkit, 12 or later. Put its nvcc on "
                        "PATH (module load cuda), or use the openmp preset.")
  endif()
endif()

if(TARGET Kokkos::kokkos)
  set(kokkos_source "the enclosing project")
else()
  penta_locate_kokkos()
  if(PROJECT_IS_TOP_LEVEL)
    # Toolchain.cmake sends the kernels to nvcc itself.
    set(Kokkos_LAUNCH_COMPILER OFF)
    find_package(Kokkos REQUIRED OPTIONAL_COMPONENTS separable_compilation)
  else()
    find_package(Kokkos REQUIRED GLOBAL)
  endif()
endif()
if(PENTA_BUILD_SUITE)
  find_package(KokkosKernels REQUIRED)
endif()

message(STATUS "Kokkos ${Kokkos_VERSION} (source: ${kokkos_source}) with ${Kokkos_DEVICES}")
if("CUDA" IN_LIST Kokkos_DEVICES)
  set(PENTA_CUDA ON)
  penta_cuda_arch_of_kokkos(PENTA_CUDA_ARCH)
endif()
