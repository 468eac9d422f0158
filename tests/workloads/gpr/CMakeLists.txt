penta_test(gpr
  SOURCES check_test.cpp data_test.cpp fit_test.cpp input_test.cpp models_test.cpp
          reference_data_test.cpp variants_test.cpp
  PRIVATE penta_test_workloads)

target_sources(test_gpr PRIVATE batch_test.cpp)
