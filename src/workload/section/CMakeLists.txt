penta_library(section
  SOURCES content.cpp layouts.cpp measurement.cpp section.cpp
  LINK penta_core fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(penta_section PRIVATE -O1)
