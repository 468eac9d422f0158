penta_library(linalg_device KERNELS engine.cpp matmul.cpp workspace.cpp)

# The products take as long to compile as all the rest.
set_source_files_properties(matmul.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# wgmma exists only in code for exactly this architecture.
if(PENTA_CUDA_ARCH EQUAL 90)
  set_target_properties(penta_linalg_device_kernels PROPERTIES CUDA_ARCHITECTURES 90a-real)
endif()
