penta_test(distance
  SOURCES accuracy_test.cpp input_test.cpp
  PRIVATE penta_test_workloads)
