penta_library(gpr
  SOURCES case.cpp check.cpp eigen.cpp factor_residual.cpp input.cpp outputs.cpp workload.cpp
  KERNELS dense.cpp fit.cpp kronecker.cpp one_team.cpp one_team_basic.cpp residual.cpp tuned.cpp
  LINK penta_gp penta_io penta_harness)
