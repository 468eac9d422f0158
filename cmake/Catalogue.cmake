# Turns the registration lines of workloads/CMakeLists.txt into the library penta_catalogue.

# Adds workloads/NAME and baselines/NAME, which define penta_NAME and penta_NAME_baselines.
# Their namespace is penta::NAME, or, where that is taken, the one given as a second argument.
function(penta_workload name)
  set_property(GLOBAL PROPERTY PENTA_NAMESPACE_${name} ${ARGN} ${name})
  foreach(folder workloads/${name} baselines/${name})
    add_subdirectory(${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY PENTA_WORKLOADS ${name})
endfunction()

# The workload's plan files, as the initialiser of a map from plan name to text.
function(penta_embed_plans result name)
  file(GLOB paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/workloads/${name}/plans/*.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(plans "")
  foreach(path IN LISTS paths)
    cmake_path(GET path STEM plan)
    file(READ ${path} text)
    string(APPEND plans "{\"${plan}\", R\"penta_plan(${text})penta_plan\"},")
  endforeach()
  set(${result} "{${plans}}" PARENT_SCOPE)
endfunction()

function(penta_add_catalogue)
  get_property(names GLOBAL PROPERTY PENTA_WORKLOADS)
  set(source ${PROJECT_BINARY_DIR}/generated/catalogue.cpp)
  penta_library(catalogue SOURCES ${source} LINK penta_harness PRIVATE penta_io penta_section)

  set(declarations "")
  set(registrations "")
  foreach(name IN LISTS names)
    get_property(namespaces GLOBAL PROPERTY PENTA_NAMESPACE_${name})
    list(GET namespaces 0 space)
    file(GLOB report CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/workloads/${name}/report.cpp)
    set(write_section nullptr)
    if(report)
      set(write_section ${space}::write_section)
    endif()
    penta_embed_plans(plans ${name})
    string(APPEND declarations
      "namespace penta::${space} {\n"
      "const Workload& workload();\n"
      "void add_baselines();\n"
      "void write_section(Section& section);\n"
      "}\n")
    string(APPEND registrations
      "    ${space}::add_baselines();\n"
      "    all.entries.push_back({&${space}::workload(), ${write_section}, ${plans}});\n")
    target_sources(penta_catalogue PRIVATE ${report})
    target_link_libraries(penta_catalogue PUBLIC penta_${name}_baselines penta_${name})
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/catalogue.cpp.in ${source} @ONLY)
endfunction()
