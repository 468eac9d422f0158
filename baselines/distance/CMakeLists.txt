penta_library(distance_baselines
  SOURCES baselines.cpp reference.cpp
  KERNELS cub.cpp kokkos_kernels.cpp
  LINK penta_distance
  PRIVATE $<TARGET_NAME_IF_EXISTS:penta_cuda_peers>)
