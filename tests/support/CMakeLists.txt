penta_library(test_support
  SOURCES command.cpp main.cpp reference_data.cpp
  LINK penta_io GTest::gtest)

# Apart, so that only the tests that run workloads wait for all of them to be built.
penta_library(test_workloads
  SOURCES workloads.cpp
  LINK penta_catalogue penta_harness GTest::gtest)
