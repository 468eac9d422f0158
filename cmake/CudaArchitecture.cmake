# NVIDIA architectures: which one to build for, and what Kokkos calls it.

# Sets PENTA_CUDA_ARCH from the first GPU unless it is given, and drops the "sm_" and "." that
# people type.
function(penta_choose_cuda_arch)
  set(arch "${PENTA_CUDA_ARCH}")
  if(arch STREQUAL "")
    execute_process(
      COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
      OUTPUT_VARIABLE capabilities ERROR_QUIET)
    if(NOT capabilities MATCHES "^[0-9]+\\.[0-9]")
      message(FATAL_ERROR "No GPU was found here, so name the architecture to build for: "
                          "PENTA_CUDA_ARCH=70 (V100), 80 (A100) or 90 (H100), "
                          "in the environment or after -D.")
    endif()
    set(arch ${CMAKE_MATCH_0})
    set(PENTA_CUDA_ARCH ${arch} CACHE STRING "Compute capability, as the GPU gave it" FORCE)
  endif()
  string(TOLOWER "${arch}" arch)
  string(REGEX REPLACE "^sm_?|\\." "" arch "${arch}")
  set(PENTA_CUDA_ARCH ${arch} PARENT_SCOPE)
endfunction()

function(penta_kokkos_arch_name result arch)
  set(names VOLTA70 VOLTA72 TURING75 AMPERE80 AMPERE86 AMPERE87 ADA89 HOPPER90 BLACKWELL100
            BLACKWELL103 BLACKWELL120 BLACKWELL121)
  list(JOIN names ", " known)
  string(REGEX REPLACE "[A-Z]" "" known "${known}")
  list(FILTER names INCLUDE REGEX "^[A-Z]+${arch}$")
  if(NOT names)
    message(FATAL_ERROR "PENTA_CUDA_ARCH is '${arch}', which is not one of ${known}.")
  endif()
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# The architecture of the Kokkos that find_package has loaded, as a number.
function(penta_cuda_arch_of_kokkos result)
  string(REGEX MATCH "(VOLTA|TURING|AMPERE|ADA|HOPPER|BLACKWELL)([0-9]+)" match "${Kokkos_ARCH}")
  set(${result} "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

function(penta_require_nvcc_for arch)
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE codes)
  if(NOT codes MATCHES "sm_${arch}\n")
    message(FATAL_ERROR "CUDA ${CUDAToolkit_VERSION} cannot compile for sm_${arch}. Put the nvcc of "
                        "a toolkit that can on PATH (a V100 needs CUDA 12), or change "
                        "PENTA_CUDA_ARCH.")
  endif()
endfunction()
