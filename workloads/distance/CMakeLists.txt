penta_library(distance
  SOURCES check.cpp distance.cpp points.cpp
  KERNELS generate.cpp host_sum.cpp reduce.cpp tuned.cpp
  LINK penta_io penta_harness)
