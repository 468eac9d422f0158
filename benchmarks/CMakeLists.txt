penta_program(linalg_benchmark
  SOURCES linalg_benchmark.cpp
  KERNELS library.cpp
  PRIVATE penta_linalg penta_linalg_baselines penta_harness benchmark::benchmark)
