# The library penta_build_facts: one small generated file, so that a new commit recompiles nothing
# else. The commit is read at every build.

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set(cuda_architecture "")
if(PENTA_CUDA)
  string(APPEND compiler ", nvcc ${CMAKE_CUDA_COMPILER_VERSION}")
  set(cuda_architecture ${PENTA_CUDA_ARCH})
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
get_directory_property(options COMPILE_OPTIONS)
list(APPEND flags ${options})
list(FILTER flags EXCLUDE REGEX "^-W")
list(JOIN flags " " flags)

set(facts ${PROJECT_BINARY_DIR}/generated/build_facts.cpp)
add_custom_target(penta_read_commit
  COMMAND ${CMAKE_COMMAND} -Doutput=${facts} -Dcheckout=${PROJECT_SOURCE_DIR}
          -Dversion=${PROJECT_VERSION} -Dcompiler=${compiler} -Dkokkos_version=${Kokkos_VERSION}
          -Dcuda_architecture=${cuda_architecture} -Dflags=${flags}
          -P ${CMAKE_CURRENT_LIST_DIR}/WriteBuildFacts.cmake
  BYPRODUCTS ${facts}
  COMMENT "Reading the commit"
  VERBATIM)

penta_library(build_facts SOURCES ${facts})
add_dependencies(penta_build_facts penta_read_commit)
if(TARGET penta_core)
  target_link_libraries(penta_core INTERFACE $<BUILD_INTERFACE:penta_build_facts>)
endif()
