penta_library(quadreg
  SOURCES arch/cpu_sums.cpp basis.cpp check.cpp fit.cpp input.cpp normal_equations.cpp output.cpp
          picture.cpp residuals.cpp sample.cpp uncertainty.cpp workload.cpp
  KERNELS variants/host_sum.cpp variants/reduce.cpp variants/tuned.cpp
  LINK penta_harness penta_io)

penta_no_contraction(sample.cpp)
# Lets the rounding to two decimals use vector instructions.
set_property(SOURCE sample.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-trapping-math)
