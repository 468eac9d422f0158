penta_library(gp
  SOURCES arch/simd_rows.cpp data_scales.cpp expression.cpp factors.cpp fit.cpp likelihood.cpp
          maximize.cpp model.cpp observations.cpp parameters.cpp starts.cpp trend.cpp
  KERNELS dense_model.cpp gaussian_process.cpp kernels.cpp
  LINK penta_core penta_linalg
  PRIVATE hwy::hwy NLopt::nlopt)

# Highway includes this file once for each instruction set.
set_source_files_properties(arch/simd_rows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
