# What this project needs of a Kokkos with the CUDA back end.

# Why the toolkit that was found cannot compile this version of Kokkos, or nothing.
function(penta_nvcc_problem result version)
  set(${result} "" PARENT_SCOPE)
  if(version VERSION_GREATER_EQUAL 5 AND CUDAToolkit_VERSION VERSION_LESS 12.2)
    set(${result} "needs nvcc 12.2 or later, and this one is ${CUDAToolkit_VERSION}" PARENT_SCOPE)
  endif()
endfunction()

# Why the kernels cannot be compiled against the Kokkos that is loaded, or nothing.
function(penta_kokkos_cuda_problem result)
  penta_nvcc_problem(problem "${Kokkos_VERSION}")
  # An installed Kokkos lists its options. One that is built in the same project has its switches.
  if("CUDA_RELOCATABLE_DEVICE_CODE" IN_LIST Kokkos_OPTIONS
     OR Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
    string(CONCAT problem
      "has relocatable device code (Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE), and Pentathlon "
      "compiles each kernel whole, with no device link step")
  elseif(Kokkos_VERSION AND Kokkos_VERSION VERSION_LESS 4.1
         AND NOT ("CUDA_LAMBDA" IN_LIST Kokkos_OPTIONS OR Kokkos_ENABLE_CUDA_LAMBDA))
    # From 4.1 on, lambdas cannot be turned off.
    set(problem "lacks Kokkos_ENABLE_CUDA_LAMBDA, and the kernels are written as lambdas")
  endif()
  set(${result} "${problem}" PARENT_SCOPE)
endfunction()

function(penta_mention_scratch_limit)
  if(Kokkos_VERSION AND Kokkos_VERSION VERSION_LESS 5.2)
    message(NOTICE
      "Note: before 5.2, Kokkos gives a GPU team only about 40 KiB of scratch, so with this one\n"
      "(${Kokkos_VERSION}) the tuned kernels use smaller tiles. On an H100, that costs f64 matmul about\n"
      "5% of its speed and Cholesky 10 to 20%; docs/performance.md has the figures.\n"
      "PENTA_KOKKOS=debian and PENTA_KOKKOS=upstream have no such limit.")
  endif()
endfunction()
