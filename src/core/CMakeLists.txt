penta_library(core
  SOURCES environment.cpp gpu.cpp host_array.cpp host_limits.cpp kokkos_settings.cpp memory.cpp
          statistics.cpp stopwatch.cpp text.cpp threads.cpp
  KERNELS backend.cpp host_loop.cpp mirror.cpp region.cpp
  LINK fmt::fmt
  PRIVATE ${CMAKE_DL_LIBS})

if(TARGET OpenMP::OpenMP_CXX AND "OPENMP" IN_LIST Kokkos_DEVICES)
  set_source_files_properties(threads.cpp PROPERTIES COMPILE_OPTIONS "${OpenMP_CXX_FLAGS}")
endif()

if(PENTA_CUDA)
  set_source_files_properties(gpu.cpp PROPERTIES
    COMPILE_DEFINITIONS PENTA_CUDA_ARCH=${PENTA_CUDA_ARCH}
    INCLUDE_DIRECTORIES "${CUDAToolkit_INCLUDE_DIRS}")
  target_link_libraries(penta_core PUBLIC $<LINK_ONLY:CUDA::cudart>)
endif()
