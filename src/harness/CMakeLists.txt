add_subdirectory(section)

penta_library(harness
  SOURCES options.cpp outcome.cpp registry.cpp request.cpp
  LINK penta_document nlohmann_json::nlohmann_json)
