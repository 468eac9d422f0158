penta_add_folders(* workloads/*)

# Tests reach the program through tests/support alone, so that the test files
# compile the same in every preset.
if(TARGET penta_test_support)
  target_compile_definitions(penta_test_support PRIVATE
    PENTA_BINARY="${PROJECT_BINARY_DIR}/penta")
endif()
