penta_test(linalg
  SOURCES blas_test.cpp
          factor_test.cpp fixture.cpp gpu_tiles_test.cpp matmul_test.cpp matrices.cpp residuals.cpp
          solve_test.cpp
  KERNELS routines.cpp views_test.cpp
  PRIVATE penta_linalg penta_core $<TARGET_NAME_IF_EXISTS:penta_blas>)
