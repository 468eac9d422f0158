penta_test(io
  SOURCES big_table_test.cpp csv_test.cpp npy_test.cpp table_forms_test.cpp
          table_property_test.cpp table_refusals_test.cpp fuzz/invariants.cpp
          dates_test.cpp table_misreads_test.cpp files_test.cpp process_test.cpp
  PRIVATE penta_document)
