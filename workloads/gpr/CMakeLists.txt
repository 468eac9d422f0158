penta_library(gpr
  SOURCES check.cpp eigen.cpp factor_residual.cpp input.cpp input_warnings.cpp queries.cpp output.cpp picture.cpp workload.cpp
  KERNELS fit.cpp residual.cpp solver.cpp
          variants/one_team_basic.cpp variants/one_team_blocked.cpp variants/one_team.cpp
          variants/tuned.cpp variants/kronecker.cpp
  LINK penta_gp penta_io penta_harness)
