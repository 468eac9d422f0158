penta_library(logistic
  SOURCES arch/cpu_orbits.cpp check.cpp input.cpp output.cpp picture.cpp workload.cpp
  KERNELS solver.cpp variants/per_a.cpp variants/per_start.cpp variants/tuned.cpp
  LINK penta_harness penta_io)
