penta_library(gp
  SOURCES frame.cpp observations.cpp
          covariance/arch/simd_rows.cpp covariance/expression.cpp covariance/factors.cpp
          covariance/parameters.cpp
          fit/copies.cpp fit/data_scales.cpp fit/fit.cpp fit/likelihood.cpp fit/maximize.cpp
          fit/outputs.cpp fit/periodogram.cpp fit/search.cpp fit/starts.cpp
          models/eigen.cpp models/model.cpp models/model_type.cpp models/small_dense.cpp
          models/trend.cpp
          models/vecchia/arch/simd_blocks.cpp models/vecchia/neighbors.cpp
          models/vecchia/joint.cpp models/vecchia/vecchia.cpp
  KERNELS gaussian_process.cpp models/dense.cpp models/kernels.cpp models/make_model.cpp
  LINK penta_core penta_linalg
  PRIVATE hwy::hwy $<BUILD_INTERFACE:nanoflann::nanoflann> NLopt::nlopt)

# Highway includes these files once for each instruction set.
set_source_files_properties(covariance/arch/simd_rows.cpp models/vecchia/arch/simd_blocks.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
