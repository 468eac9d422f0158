penta_test(matmul SOURCES check.cpp files.cpp variants.cpp LINK penta_test_workloads penta_io)
