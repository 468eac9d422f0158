penta_library(test_nap SOURCES nap.cpp LINK penta_harness)
target_compile_options(penta_test_nap PRIVATE -O1)

penta_program(nap_worker SOURCES nap_worker.cpp PRIVATE penta_bench penta_test_nap)
set_target_properties(nap_worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

penta_test(bench
  SOURCES command_test.cpp plan_test.cpp rounds_test.cpp stored_test.cpp sweep_test.cpp
  PRIVATE penta_bench penta_test_nap)
add_dependencies(test_bench nap_worker)

file(COPY format1 DESTINATION ${PROJECT_BINARY_DIR}/tests)

add_subdirectory(machine)
