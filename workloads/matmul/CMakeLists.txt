penta_library(matmul
  SOURCES check.cpp input.cpp matrix_file.cpp output.cpp workload.cpp
  KERNELS residuals.cpp
          variants/one_team.cpp variants/naive.cpp variants/tiled.cpp variants/tuned.cpp
  LINK penta_harness
  PRIVATE penta_io penta_linalg)
