penta_library(io
  SOURCES columns.cpp csv.cpp files.cpp input.cpp npy.cpp npy_header.cpp process.cpp table.cpp
          wording.cpp
          text/blocks.cpp text/dialect.cpp text/head.cpp text/layout.cpp text/lines.cpp
          text/loose_names.cpp text/number.cpp text/quick_rows.cpp text/reader.cpp
          text/rows.cpp text/sample.cpp text/table_builder.cpp
  LINK penta_core
  PRIVATE $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
