penta_library(matmul
  SOURCES case.cpp check.cpp input.cpp variants.cpp workload.cpp
  KERNELS naive.cpp one_team.cpp residuals.cpp staging.cpp tiled.cpp tuned.cpp
  LINK penta_harness
  PRIVATE penta_io penta_linalg)
