# Other GPUs than the one at hand, or than none.
if(NOT PENTA_CUDA OR NOT TARGET penta)
  return()
endif()

function(penta_preloaded_library name)
  add_library(${name} MODULE ${name}.cpp)
  target_include_directories(${name} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(${name} PRIVATE PENTA_CUDA_ARCH=${PENTA_CUDA_ARCH})
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

penta_preloaded_library(gpu_limits)

# The mock has the calls that these versions make.
if(Kokkos_VERSION VERSION_LESS 3.5 AND CUDAToolkit_VERSION_MAJOR EQUAL 13)
  penta_preloaded_library(mock_runtime)
  penta_program(library_launches KERNELS library_launches.cpp PRIVATE penta_linalg)
  set_target_properties(library_launches PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  penta_script_test(launches environment ${PROJECT_BINARY_DIR})
endif()
