# The target penta_blas, where OpenBLAS is found. OpenBLAS_ROOT=DIR picks a particular one.
#
# The peers open the library by its name when they are first used. Linking it only puts its folder
# on the search path, since the linker drops a library that nothing calls.

find_package(OpenBLAS CONFIG QUIET)
if(NOT OpenBLAS_FOUND)
  message(STATUS "BLAS and LAPACK peers: left out, as OpenBLAS was not found")
  return()
endif()

list(GET OpenBLAS_LIBRARIES 0 openblas_file)
if(TARGET ${openblas_file})
  get_target_property(openblas_file ${openblas_file} LOCATION)
endif()
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${openblas_file} OUTPUT_VARIABLE headers ERROR_QUIET)
if(NOT headers MATCHES "SONAME +([^\n]+)")
  message(STATUS "BLAS and LAPACK peers: left out, as ${openblas_file} is not a shared library")
  return()
endif()

add_library(penta_blas INTERFACE)
target_compile_definitions(penta_blas INTERFACE PENTA_HAVE_BLAS
                           PENTA_OPENBLAS_FILE="${CMAKE_MATCH_1}")
target_include_directories(penta_blas SYSTEM INTERFACE ${OpenBLAS_INCLUDE_DIRS})
target_link_libraries(penta_blas INTERFACE ${OpenBLAS_LIBRARIES} ${CMAKE_DL_LIBS})
message(STATUS "BLAS and LAPACK peers: OpenBLAS ${OpenBLAS_VERSION} (${OpenBLAS_LIBRARIES})")
