# A Kokkos with CUDA is linked to the NVIDIA driver, and if it is a shared library, nothing in this
# build can undo that. So the program NAME becomes NAME-cuda, and the target NAME_launcher takes its
# file name and starts it: see src/cli/launcher.cpp.
function(penta_start_without_driver name)
  find_library(PENTA_DRIVER_STUB cuda NO_DEFAULT_PATH
    PATHS ${CUDAToolkit_LIBRARY_DIR}/stubs ${CUDAToolkit_TARGET_DIR}/lib/stubs
          ${CUDAToolkit_TARGET_DIR}/lib64/stubs)
  if(NOT PENTA_DRIVER_STUB)
    message(WARNING "The CUDA toolkit has no stubs/libcuda.so, so ${name} will start only where "
                    "there is an NVIDIA driver. Name that file in PENTA_DRIVER_STUB.")
    return()
  endif()
  set(launcher ${name}_launcher)
  add_executable(${launcher} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/cli/launcher.cpp)
  target_compile_definitions(${launcher} PRIVATE PENTA_PROGRAM="${name}-cuda"
                             PENTA_DRIVER_STUB="${PENTA_DRIVER_STUB}")
  target_link_libraries(${launcher} PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${name}-cuda)
  set_target_properties(${launcher} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(${launcher} ${name})
endfunction()
