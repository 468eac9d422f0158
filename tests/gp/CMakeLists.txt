penta_test(gp
  SOURCES climb_test.cpp
  KERNELS views_test.cpp
  PRIVATE penta_gp)
