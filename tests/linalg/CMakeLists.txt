penta_test(linalg
  SOURCES batched_test.cpp blas_test.cpp factor_test.cpp fixture.cpp gemm_test.cpp
          gpu_emulated_cholesky_test.cpp gpu_fp64_emulation_test.cpp
          gpu_products_test.cpp gpu_tiles_test.cpp inverse_test.cpp lapack_kinds.cpp
          matmul_test.cpp matrices.cpp pivoted_lu_test.cpp residuals.cpp solve_test.cpp
  KERNELS gpu_occupancy_discovery_test.cpp routines.cpp team_test.cpp views_test.cpp
  PRIVATE penta_linalg penta_core $<TARGET_NAME_IF_EXISTS:penta_blas>)

# Every call beside its peer, at the smallest size. It fails if their results differ.
if(TARGET linalg_benchmark)
  add_test(NAME linalg_benchmark COMMAND linalg_benchmark --benchmark_filter=/64/)
endif()
