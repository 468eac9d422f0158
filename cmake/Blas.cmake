# The target penta_blas, where OpenBLAS is found. OpenBLAS_ROOT=DIR picks a particular one.

find_package(OpenBLAS CONFIG QUIET)
if(OpenBLAS_FOUND)
  add_library(penta_blas INTERFACE)
  target_include_directories(penta_blas SYSTEM INTERFACE ${OpenBLAS_INCLUDE_DIRS})
  target_link_libraries(penta_blas INTERFACE ${OpenBLAS_LIBRARIES})
  target_compile_definitions(penta_blas INTERFACE PENTA_HAVE_BLAS)
  message(STATUS "BLAS and LAPACK peers: OpenBLAS ${OpenBLAS_VERSION} (${OpenBLAS_LIBRARIES})")
else()
  message(STATUS "BLAS and LAPACK peers: left out, as OpenBLAS was not found")
endif()
