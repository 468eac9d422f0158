penta_library(logistic
  SOURCES arch/cpu_orbits.cpp case.cpp check.cpp picture.cpp workload.cpp
  KERNELS per_a.cpp per_start.cpp tuned.cpp
  LINK penta_harness penta_io)
