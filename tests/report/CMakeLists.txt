penta_test(report
  SOURCES chapters_test.cpp command_test.cpp compare_test.cpp fixture.cpp gaps_test.cpp
          merged_test.cpp output_test.cpp
  PRIVATE penta_catalogue penta_io penta_report)
add_dependencies(test_report penta)
