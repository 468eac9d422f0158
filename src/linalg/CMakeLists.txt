penta_library(linalg
  SOURCES errors.cpp arch/cpu_portable.cpp arch/cpu_simd.cpp host/batched.cpp host/blocking.cpp
          host/factor.cpp host/factor_block.cpp host/factor_panel.cpp host/matmul.cpp
          host/pivoted_lu.cpp host/product.cpp host/small_product.cpp host/solve.cpp
          host/solve_block.cpp host/task_pool.cpp
  KERNELS linalg.cpp host/engine.cpp
  PRIVATE penta_core fmt::fmt hwy::hwy)

# Highway includes this file again for each instruction set.
set_source_files_properties(arch/cpu_simd.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(arch/cpu_portable.cpp PROPERTIES COMPILE_OPTIONS -fopenmp-simd)

if(PENTA_CUDA)
  penta_add_folders(device)
  target_link_libraries(penta_linalg PRIVATE penta_linalg_device)
endif()
