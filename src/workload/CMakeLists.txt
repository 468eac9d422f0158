add_subdirectory(section)

penta_library(workload
  SOURCES options.cpp outcome.cpp registry.cpp request.cpp
  LINK penta_core nlohmann_json::nlohmann_json)
