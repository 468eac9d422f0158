penta_test(gp
  SOURCES expression_test.cpp model_test.cpp search_test.cpp
  KERNELS process.cpp views_test.cpp
  PRIVATE penta_gp)
