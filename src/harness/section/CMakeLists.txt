penta_library(section
  SOURCES layouts.cpp measurement.cpp section.cpp
  LINK penta_document nlohmann_json::nlohmann_json)
target_compile_options(penta_section PRIVATE -O1)
