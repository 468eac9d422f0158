penta_library(section
  SOURCES bounds.cpp layouts.cpp measurement.cpp runs.cpp
  LINK penta_document nlohmann_json::nlohmann_json)
target_compile_options(penta_section PRIVATE -O1)
