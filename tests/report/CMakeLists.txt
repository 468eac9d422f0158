penta_test(report
  SOURCES chapters_test.cpp command_test.cpp compare_test.cpp exercises_test.cpp fixture.cpp
          flags_test.cpp gaps_test.cpp merged_test.cpp output_test.cpp
  PRIVATE penta_catalogue penta_io penta_report)
add_dependencies(test_report penta)

# Results that a release has stored must open whole in every later one.
add_test(NAME stored_results
         COMMAND penta report ${PROJECT_SOURCE_DIR}/reports/h100/peers --out ${CMAKE_CURRENT_BINARY_DIR}/stored)
set_tests_properties(stored_results PROPERTIES FAIL_REGULAR_EXPRESSION "is damaged|(is|are) missing")
