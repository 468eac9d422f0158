penta_library(matmul_baselines
  SOURCES baselines.cpp reference.cpp
  KERNELS kokkos_kernels.cpp
  LINK penta_matmul)

if(TARGET penta_blas)
  target_sources(penta_matmul_baselines PRIVATE blas.cpp)
  target_link_libraries(penta_matmul_baselines PRIVATE penta_blas)
endif()

if(TARGET penta_cuda_peers)
  target_sources(penta_matmul_baselines PRIVATE cublas.cpp)
  target_link_libraries(penta_matmul_baselines PRIVATE penta_cuda_peers ${CMAKE_DL_LIBS})
endif()
